// Tries parameter values against a reference, for quality and time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/kernel_variants.hpp"
#include "engine/runtime/processor.hpp"
#include "engine/score.hpp"

namespace tt {

struct SweepAxis {
  static constexpr int any_steps = -1;  ///< For a search, which may take any value between the ends.

  std::string stage;
  std::string key;
  double from = 0;
  double to = 1;
  int steps = 10;                   ///< How many values, both ends among them.
  std::vector<std::string> listed;  ///< If there are any, they take the place of those three.

  /// A point holds a number as it is, and any other value by its place in the list.
  std::string text_of(double value) const;

  /// Reads `STAGE.PARAM=FROM:TO[:STEPS]` or `STAGE.PARAM=A,B,C`. Throws a `UsageError`.
  static SweepAxis parse(std::string_view text);

  std::string label() const { return stage + '.' + key; }
  bool operator==(const SweepAxis&) const = default;
};

struct SweepPoint {
  std::vector<double> values;                           ///< One for each axis.
  std::optional<Figure> aim;                            ///< The sweep's.
  std::optional<Comparison> comparison;                 ///< On a data set, the mean.
  ScoreSummary scores;                                  ///< Of a data set's pictures.
  double milliseconds = 0;                              ///< Of the whole stack, with nothing cached.
  std::string error;                                    ///< Why it has been tried and has no comparison.
  std::map<std::string, float> unguarded_microseconds;  ///< Of each kernel file's stage, if it has been timed so.

  /// Whether it gives the reference's picture, within one 8-bit level.
  bool is_right() const { return comparison && comparison->max_abs <= 1.001 / 255; }

  /// The `merit` of the figure that the sweep aims at. NaN if there is none.
  double quality() const;

  /// Takes in the same point's trial on one picture of a data set. One error makes the whole point fail.
  void add_trial(const std::string& picture, const SweepPoint& trial);
};

struct Sweep {
  static constexpr std::size_t max_points = 10'000;

  enum class Points : std::uint8_t { grid, none };

  /// In the grid, whole-number parameters take each value once. Throws a `UsageError` if an axis does not suit the
  /// stack. Without an `aim`, it is each comparison's usual figure.
  Sweep(Stack stack, std::vector<SweepAxis> axes, std::optional<Figure> aim = {}, Points wanted = Points::grid);

  const ParamInfo& param_of(const SweepAxis& axis) const;

  /// The values that the axis may take, or none if it has `any_steps`.
  std::vector<double> values_of(const SweepAxis& axis) const;

  /// `onto` with the point's values.
  Stack applied(const SweepPoint& point, Stack onto) const;

  /// Whether all axes are settings of kernel files' builds, such as block sizes and macros.
  bool varies_only_builds() const;

  /// Null if no point has a quality and fits.
  const SweepPoint* best(std::optional<double> budget_milliseconds) const;

  /// "gaussian.sigma=2, box.radius=1".
  std::string describe(const SweepPoint& point) const;

  Stack stack;
  std::vector<SweepAxis> axes;
  std::optional<Figure> aim;
  std::vector<SweepPoint> points;
  bool by_time = false;  ///< The best point is the fastest of those that are right.
};

/// Tries a sweep's points. Every variant of a kernel file runs guarded first. Where only builds are varied, one that
/// the guard has found nothing in is then timed without it.
class SweepRunner {
 public:
  /// `reference` names an input or a stage. If it is empty, the reference is the result of the sweep's stack as it is.
  /// It compiles all variants at once.
  SweepRunner(const Sweep& sweep, Processor& processor, std::vector<NamedFrame> inputs, std::string reference,
              std::stop_token stop = {});

  /// Goes on to another picture of a data set, on which a trial runs only once.
  void take_inputs(std::vector<NamedFrame> inputs);

  /// The point, with its figures or its error. Throws only `Cancelled`.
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
