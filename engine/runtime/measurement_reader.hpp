#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "engine/graph/graph.hpp"
#include "kernels/backend.hpp"

namespace tt {

/// Fetches the sums of a run's measures, and gives its figures once they are there. It never waits.
class MeasurementReader {
 public:
  explicit MeasurementReader(Backend& backend) : backend_(backend) {}

  /// Call it when the run's passes are queued. `images` is indexed by the plan's image numbers.
  void fetch(const PlannedMeasures& planned, std::span<const ImageView> images);

  /// Those of the newest run that has finished since the last call.
  std::optional<Measurements> poll();
  bool waiting() const;

 private:
  struct Run {
    std::unique_ptr<Stopwatch> watch;
    std::shared_ptr<void> sums;  ///< One after another, in the order of the readouts.
    PlannedMeasures planned;
    bool queued = false;
  };

  Backend& backend_;
  std::array<Run, 4> runs_;  ///< More than the frames that a driver keeps in flight.
  std::size_t newest_ = 0;
};

}  // namespace tt
