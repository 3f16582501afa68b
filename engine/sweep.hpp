// Tries a grid of parameter values against a reference, for quality and time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/runtime/processor.hpp"

namespace tt {

struct SweepAxis {
  std::string stage;
  std::string key;
  double from = 0;
  double to = 1;
  int steps = 10;  ///< How many values, both ends among them.

  /// Reads `STAGE.PARAM=FROM:TO:STEPS`. Throws a `UsageError`.
  static SweepAxis parse(std::string_view text);

  std::string label() const { return stage + '.' + key; }
  bool operator==(const SweepAxis&) const = default;
};

struct SweepPoint {
  std::vector<double> values;  ///< One for each axis.
  std::optional<Comparison> comparison;
  double milliseconds = 0;  ///< Of the whole stack, with nothing cached.
  std::string error;        ///< Why it has been tried and has no comparison.

  /// More is better: the PSNR or, of flow, minus the endpoint error. NaN if there is none.
  double quality() const;
};

struct Sweep {
  static constexpr std::size_t max_points = 10'000;

  /// Whole-number parameters take each value once. Throws a `UsageError` if an axis does not suit the stack.
  Sweep(Stack stack, std::vector<SweepAxis> axes);

  /// `onto` with the point's values.
  Stack applied(const SweepPoint& point, Stack onto) const;

  /// The point, with its figures or its error. `reference` names an input or a stage. Throws only `Cancelled`.
  SweepPoint tried(SweepPoint point, Processor& processor, std::span<const NamedFrame> inputs,
                   const std::string& reference, const std::stop_token& stop = {}) const;

  /// Null if no point has a quality and fits.
  const SweepPoint* best(std::optional<double> budget_milliseconds) const;

  /// "gaussian.sigma=2, box.radius=1".
  std::string describe(const SweepPoint& point) const;

  Stack stack;
  std::vector<SweepAxis> axes;
  std::vector<SweepPoint> points;
};

}  // namespace tt
