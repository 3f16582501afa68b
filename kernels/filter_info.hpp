// Filters at run time. Controls, the command line, presets and the reference are all loops over these.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "core/param.hpp"

namespace tt {

struct Expression;
class KernelProgram;
class PassList;

struct FilterInfo {
  static constexpr int no_image = -1;  ///< For an optional input that was left out.

  std::string name;
  std::string group;
  std::string help;
  std::vector<ParamInfo> params;
  bool temporal = false;
  bool reads_time = false;
  std::optional<Sample> result_sample;
  std::string file;                              ///< A user's kernel file. Its last parameter is `checked`.
  std::shared_ptr<const KernelProgram> program;  ///< Null until that has been built.
  std::string question;                          ///< What its parameters have to settle before it can run.
  std::shared_ptr<const Expression> expression;  ///< Of `expr`, whose parameters depend on it.

  /// Throws a `UsageError` if values that are each in range make no sense together. `values` follow `params`.
  std::function<void(std::span<const Value> values)> check;

  /// Appends the filter's passes and returns its result's number. `inputs` has an image for each image parameter.
  std::function<int(PassList& passes, std::span<const Value> values, int image, std::span<const int> inputs)> plan;

  /// As in kernels/filter.hpp. Null for a kernel file.
  std::function<int(std::span<const Value> values)> reach;

  /// Null if it is always `unit`.
  std::function<ResultScale(std::span<const Value> values)> result_scale;

  const std::type_info* type = nullptr;  ///< Of a built-in filter.

  /// The place of a parameter in `params`. Throws a `UsageError` that suggests the nearest key.
  std::size_t index_of(std::string_view key) const;
};

std::span<const FilterInfo> all_filters();

/// The filters of a group, whose name may be in any case.
std::vector<const FilterInfo*> filters_in_group(std::string_view group);

/// Throws a `UsageError` that suggests the nearest name, or lists the group of that name.
const FilterInfo& find_filter(std::string_view name);

}  // namespace tt
