#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/filter_info.hpp"
#include "kernels/user/target.hpp"

namespace tt {

/// The name under which stages know the picture that the stack runs on.
inline constexpr std::string_view source_name = "source";

/// A file that a parameter names is an input like any other, under this name.
inline std::string file_input(const std::string& path) { return "file:" + path; }

/// So is what a stage remembers of the previous frame.
inline std::string past_input(const std::string& stage, int memory) {
  return (memory == 0 ? "past:" : "past " + std::to_string(memory) + ":") + stage;
}

/// And so are the pictures that a result is compared with.
inline constexpr std::string_view reference_input = "reference:";
inline constexpr std::string_view snapshot_input = "snapshot:";

/// Throws a `UsageError` unless a stage or an input may be called `name`.
void check_name(std::string_view name);

/// A filter with values.
struct Stage {
  std::shared_ptr<const FilterInfo> filter;
  std::string name;
  std::string from;  ///< The image that it reads; empty for the stage before.
  bool bypassed = false;
  std::vector<Value> values;  ///< In the order of the filter's parameters.

  /// Values of a kernel file's stage that its present build has no place for. From a command line, all are text.
  std::map<std::string, Value> spare;

  /// With the filter's own values, and no name yet. `filter` is a built-in one, or a kernel file that is not read yet.
  static Stage of(const std::string& filter);

  /// Takes another build of its kernel file. Values that were changed go over by name, as far as they fit.
  void rebind(std::shared_ptr<const FilterInfo> built);

  /// What its kernel file is to be built for.
  rtc::Target target(int capability) const;

  /// Whether it is a kernel file's, and has no build or one for other values.
  bool needs_build() const;

  /// Throws a `UsageError` for an unknown key, or a value that the parameter cannot take. A kernel file
  /// that is not built yet takes any. A new expression changes the stage's parameters.
  void set(std::string_view key, const Value& value);

  /// The same for a value as text, as on a command line.
  void set_text(std::string_view key, std::string_view text);

  ResultScale result_scale() const { return filter->result_scale ? filter->result_scale(values) : ResultScale::unit; }

  bool operator==(const Stage& other) const;
};

/// Compiles a kernel file's stage for that compute capability, or with 0 for the CPU. Throws a `UsageError` for a value
/// that has no place, or a question that has no answer.
void build_kernel(Stage& stage, int capability);

/// Reads `NAME[:KEY=VALUE,...]`, where a backslash makes the next character plain. Throws a `UsageError`.
Stage parse_stage(std::string_view text);

/// What `parse_stage` reads back, with only the values that are not the filter's own. It cannot say `bypassed`.
std::string to_text(const Stage& stage);

struct Stack {
  static constexpr std::size_t max_stages = 256;
  std::vector<Stage> stages;

  /// Inserts before `place`. A stage with no name gets its filter's, numbered if that is taken.
  void insert(Stage stage, std::size_t place);
  void add(Stage stage) { insert(std::move(stage), stages.size()); }

  /// Stages that named the removed one read what it read.
  void remove(std::size_t place);

  /// The place of the stage with this name, or -1.
  int find(std::string_view name) const;

  /// The stage and the key that `STAGE.KEY` names. Throws a `UsageError` if there is no such stage.
  std::pair<std::size_t, std::string> find_parameter(std::string_view name) const;

  /// Whether a stage names this image: in `from`, in a parameter or in an expression.
  bool mentions(std::string_view image) const;

  /// Whether a result depends on earlier frames.
  bool temporal() const;
  bool reads_time() const;

  bool operator==(const Stack&) const = default;
};

/// It gives the same result, and `to_text` can say all of it.
Stack without_bypassed(Stack stack);

/// Throws an `Error` if the guard, or checked mode, found anything in a kernel file's last run.
void refuse_findings(const Stack& stack);

Stack parse_stack(const std::vector<std::string>& stages);

}  // namespace tt
