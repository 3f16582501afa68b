#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/compiler/program.hpp"
#include "kernels/backend.hpp"

namespace tt {

struct StageTime {
  std::string stage;
  bool fused = false;  ///< The stage was fused, so its time is included in another stage's.
  float microseconds = 0;
};

struct LaunchTime {
  std::string name;  ///< The name of the launch's pass.
  std::string kernel;
  bool of_stack = true;  ///< False for a measurement, or for a copy made for display.
  long long bytes = 0;   ///< The total size of the images that the launch reads and writes, each counted once.
  float microseconds = 0;
};

/// The timings of one run. Stages that did not run are not listed.
struct Timings {
  std::vector<StageTime> stages;
  std::vector<LaunchTime> launches;  ///< Filled in only when profiling.
  float microseconds = 0;
  float stack_microseconds = 0;
  double cost = 0;
  bool provisional = false;  ///< Precompiled kernels ran, because the generated ones were not ready.

  /// The GPU stalled while the host allocated memory or loaded a kernel, so the times are too high.
  bool disturbed = false;
};

/// Times each run's launches asynchronously. It never blocks: `poll` returns the timings once they are available.
class LaunchTimer {
 public:
  explicit LaunchTimer(Backend& backend);

  void begin(const Program& program);
  void launch_queued();

  /// Returns the timings of the newest run that has finished since the last call, if any has.
  std::optional<Timings> poll();
  bool waiting() const;

 private:
  struct Run {
    std::unique_ptr<Stopwatch> watch;
    Timings timings;
    /// For each launch, its index in `timings.stages`, or `no_stage` or `not_of_stack`.
    std::vector<int> entry_of_launch;
    std::size_t queued = 0;
    std::chrono::steady_clock::time_point started;
    bool complete = false;
  };

  static constexpr int no_stage = -1;
  static constexpr int not_of_stack = -2;

  bool asynchronous_;
  std::array<Run, 4> runs_;  ///< A ring with more entries than a driver keeps frames in flight.
  std::size_t newest_ = 0;
};

}  // namespace tt
