#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/filter_info.hpp"
#include "kernels/user/target.hpp"

namespace tt {

/// The name by which stages refer to the stack's main input image.
inline constexpr std::string_view source_name = "source";

/// Returns the input name for a file that a parameter names. Such a file is an input like any other.
inline std::string file_input(const std::string& path) { return "file:" + path; }

/// Returns the input name for an image that a temporal stage kept from the previous frame.
inline std::string past_input(const std::string& stage, int memory) {
  return (memory == 0 ? "past:" : "past " + std::to_string(memory) + ":") + stage;
}

/// The input names of the images that a result is compared with.
inline constexpr std::string_view reference_input = "reference:";
inline constexpr std::string_view snapshot_input = "snapshot:";

/// Throws a `UsageError` unless `name` is a valid name for a stage or an input.
void check_name(std::string_view name);

/// One step of a stack: a filter with its parameter values.
struct Stage {
  std::shared_ptr<const FilterInfo> filter;
  std::string name;
  std::string from;  ///< The name of the image that the stage reads. Empty for the previous stage's output.
  bool bypassed = false;
  std::vector<Value> values;  ///< In the order of the filter's parameters.

  /// For a kernel file, the values that match no parameter of its current build. Values from a command line are all
  /// strings.
  std::map<std::string, Value> spare;

  /// Returns an unnamed stage with default values. `filter` is the name of a built-in filter, or the path of a kernel
  /// file, which is not read yet.
  static Stage of(const std::string& filter);

  /// Switches to another build of the stage's kernel file. Changed values carry over by name, where they are still
  /// valid.
  void rebind(std::shared_ptr<const FilterInfo> built);

  /// Returns the compilation target and settings for the stage's kernel file.
  rtc::Target target(int capability) const;

  /// Whether the stage is a kernel file that is not compiled yet, or was compiled for other values.
  bool needs_build() const;

  /// Sets a parameter. Throws a `UsageError` for an unknown key or an invalid value. A kernel file that is not compiled
  /// yet accepts any. Setting a new expression changes the stage's list of parameters.
  void set(std::string_view key, const Value& value);

  /// Like `set`, but parses the value from text, as on a command line.
  void set_text(std::string_view key, std::string_view text);

  ResultScale result_scale() const { return filter->result_scale ? filter->result_scale(values) : ResultScale::unit; }

  bool operator==(const Stage& other) const;
};

/// Compiles a stage's kernel file for a compute capability, or for the CPU if `capability` is 0. Throws a `UsageError`
/// if a value matches no parameter, or if the kernel needs a setting that was not given.
void build_kernel(Stage& stage, int capability);

/// Parses `NAME[:KEY=VALUE,...]`, where a backslash escapes the next character. Throws a `UsageError` if it is invalid.
Stage parse_stage(std::string_view text);

/// Formats a stage as text that `parse_stage` reads back, omitting default values. The text cannot express `bypassed`.
std::string to_text(const Stage& stage);

struct Stack {
  static constexpr std::size_t max_stages = 256;
  std::vector<Stage> stages;

  /// Inserts a stage before index `place`. An unnamed stage gets its filter's name, with a number if that name is
  /// taken.
  void insert(Stage stage, std::size_t place);
  void add(Stage stage) { insert(std::move(stage), stages.size()); }

  /// Removes the stage at index `place`. Stages that referred to it then read its input instead.
  void remove(std::size_t place);

  /// Returns the index of the stage with this name, or -1.
  int find(std::string_view name) const;

  /// Resolves `STAGE.KEY` to a stage index and a key. Throws a `UsageError` if there is no such stage.
  std::pair<std::size_t, std::string> find_parameter(std::string_view name) const;

  /// Whether a stage names this image: in `from`, in a parameter or in an expression.
  bool mentions(std::string_view image) const;

  /// Whether a result depends on earlier frames.
  bool temporal() const;
  bool reads_time() const;

  bool operator==(const Stack&) const = default;
};

/// Returns an equivalent stack with no bypassed stages, which `to_text` can therefore express completely.
Stack without_bypassed(Stack stack);

/// Throws an `Error` if the memory-access guard or checked mode reported an error in a kernel file's last run.
void refuse_findings(const Stack& stack);

Stack parse_stack(const std::vector<std::string>& stages);

}  // namespace tt
