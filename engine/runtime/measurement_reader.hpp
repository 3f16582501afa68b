#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "engine/graph/graph.hpp"
#include "kernels/backend.hpp"

namespace tt {

/// Reads back the results of a run's reductions asynchronously. It never blocks: `poll` returns the measurements once
/// they are available.
class MeasurementReader {
 public:
  explicit MeasurementReader(Backend& backend) : backend_(backend) {}

  /// Queues the read-back. Call it after queuing the run's passes. `images` is indexed by the plan's image numbers.
  void fetch(const PlannedMeasures& planned, std::span<const ImageView> images);

  /// Returns the measurements of the newest run that has finished since the last call, if any has.
  std::optional<Measurements> poll();
  bool waiting() const;

 private:
  struct Run {
    std::unique_ptr<Stopwatch> watch;
    std::shared_ptr<void> sums;  ///< The reductions' results, concatenated in the order of the readouts.
    PlannedMeasures planned;
    bool queued = false;
  };

  Backend& backend_;
  std::array<Run, 4> runs_;  ///< A ring with more entries than a driver keeps frames in flight.
  std::size_t newest_ = 0;
};

}  // namespace tt
