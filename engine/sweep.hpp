// Parameter sweeps: measures run time, and quality against a reference, for each combination of values.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/kernel_variants.hpp"
#include "engine/runtime/processor.hpp"
#include "engine/score.hpp"

namespace tt {

struct SweepAxis {
  static constexpr int any_steps = -1;  ///< A value of `steps` that lets a search take any value in the range.

  std::string stage;
  std::string key;
  double from = 0;
  double to = 1;
  int steps = 10;                   ///< The number of values, including both ends.
  std::vector<std::string> listed;  ///< Explicit values. If there are any, they replace `from`, `to` and `steps`.

  /// Formats a point's value on this axis. A point stores a number directly, and any other value as its index in
  /// `listed`.
  std::string text_of(double value) const;

  /// Parses `STAGE.PARAM=FROM:TO[:STEPS]` or `STAGE.PARAM=A,B,C`. Throws a `UsageError` if it is invalid.
  static SweepAxis parse(std::string_view text);

  std::string label() const { return stage + '.' + key; }
  bool operator==(const SweepAxis&) const = default;
};

struct SweepPoint {
  std::vector<double> values;            ///< One for each axis.
  std::optional<Metric> aim;             ///< The metric that the sweep optimises.
  std::optional<Comparison> comparison;  ///< For a data set, the mean over its images.
  ScoreSummary scores;                   ///< The scores of a data set's images.
  /// The whole stack's run time, with nothing cached. For a right variant of a sweep `by_time`, only its kernel files'.
  double milliseconds = 0;
  std::string error;  ///< Why the evaluation failed, if it did.
  /// Each kernel file stage's run time with `guard=off`, if that was measured.
  std::map<std::string, float> unguarded_microseconds;
  Colour result_colour;  ///< The encoding to which the reference was converted. Only a single trial has it.

  /// Whether the result matches the reference within one 8-bit level.
  bool is_right() const { return comparison && comparison->max_abs <= 1.001 / 255; }

  /// Returns the `merit` of the metric that the sweep optimises, or NaN if it was not measured.
  double quality() const;

  /// Accumulates this point's result on one image of a data set. An error on any image fails the whole point.
  void add_trial(const std::string& picture, const SweepPoint& trial);
};

struct Sweep {
  static constexpr std::size_t max_points = 10'000;

  enum class Points : std::uint8_t { grid, none };

  /// In a grid, an integer parameter takes no value twice. Throws a `UsageError` if an axis is invalid for the stack.
  /// `aim` defaults to each comparison's `default_metric`.
  Sweep(Stack stack, std::vector<SweepAxis> axes, std::optional<Metric> aim = {}, Points wanted = Points::grid);

  const ParamInfo& param_of(const SweepAxis& axis) const;

  /// Returns the values that the axis takes. Empty if it has `any_steps`.
  std::vector<double> values_of(const SweepAxis& axis) const;

  /// Returns the stack `onto` with the point's parameter values applied.
  Stack applied(const SweepPoint& point, Stack onto) const;

  /// Whether all axes are build settings of kernel files, such as block sizes and macros.
  bool varies_only_builds() const;

  /// Returns the best point within the time budget, or null if no point within it has a quality. Points whose values
  /// are in `excluded` are passed over.
  const SweepPoint* best(std::optional<double> budget_milliseconds,
                         const std::set<std::vector<double>>& excluded = {}) const;

  /// Formats a point's values, such as "gaussian.sigma=2, box.radius=1".
  std::string describe(const SweepPoint& point) const;

  Stack stack;
  std::vector<SweepAxis> axes;
  std::optional<Metric> aim;
  std::vector<SweepPoint> points;
  bool by_time = false;  ///< The best point is the fastest of those that match the reference.
};

/// Evaluates a sweep's points. Every variant of a kernel file first runs with the memory-access guard. If only build
/// settings vary, a variant that passes the guard is then timed without it.
class SweepRunner {
 public:
  /// Compiles all variants up front. `reference` names an input or a stage. If it is empty, the reference is the result
  /// of the sweep's unmodified stack.
  SweepRunner(const Sweep& sweep, Processor& processor, std::vector<NamedFrame> inputs, std::string reference,
              std::stop_token stop = {});

  /// Switches to another image of a data set, on which each point runs only once.
  void take_inputs(std::vector<NamedFrame> inputs);

  /// Evaluates a point, and returns it with its measurements or its error. Throws only `Cancelled`.
  SweepPoint tried(SweepPoint point);

 private:
  void time(const Stack& stack, const Timings& first, SweepPoint& point);

  const Sweep& sweep_;
  Processor& processor_;
  std::vector<NamedFrame> inputs_;
  std::string reference_;
  std::stop_token stop_;
  KernelVariants variants_;
  bool repeats_runs_ = true;
};

}  // namespace tt
