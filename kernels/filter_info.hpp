// Run-time descriptions of filters. The GUI controls, the command line, presets and the reference are built from these.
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
  static constexpr int no_image = -1;  ///< The image number of an optional input that was left out.

  std::string name;
  std::string group;
  std::string help;
  std::vector<ParamInfo> params;
  bool temporal = false;
  bool reads_time = false;
  std::optional<Sample> result_sample;
  std::string file;  ///< The path of a user's kernel file. Such a filter's last parameter is `checked`.
  std::shared_ptr<const KernelProgram> program;  ///< The compiled kernel file. Null until it has been built.
  std::string question;  ///< A message saying what the parameters must specify before the filter can run.
  /// The parsed expression of an `expr` filter, which determines its parameters.
  std::shared_ptr<const Expression> expression;

  /// Throws a `UsageError` if the values are each in range but invalid together. `values` is in the order of `params`.
  std::function<void(std::span<const Value> values)> check;

  /// Appends the filter's passes and returns the result's image number. `inputs` has one image per image parameter.
  std::function<int(PassList& passes, std::span<const Value> values, int image, std::span<const int> inputs)> plan;

  /// How many rows above and below a pixel its result depends on; see kernels/filter.hpp. Null for a kernel file.
  std::function<int(std::span<const Value> values)> reach;

  /// The range of the filter's results. Null if that is always `ResultScale::unit`.
  std::function<ResultScale(std::span<const Value> values)> result_scale;

  const std::type_info* type = nullptr;  ///< The C++ type of a built-in filter.

  /// The index of a parameter in `params`. For an unknown key, throws a `UsageError` that suggests the nearest one.
  std::size_t index_of(std::string_view key) const;
};

std::span<const FilterInfo> all_filters();

/// The filters in a group. The group's name is case-insensitive.
std::vector<const FilterInfo*> filters_in_group(std::string_view group);

/// Finds a filter by name. Otherwise throws a `UsageError` that suggests the nearest name or lists the group so named.
const FilterInfo& find_filter(std::string_view name);

}  // namespace tt
