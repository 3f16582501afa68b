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
  bool fused = false;  ///< Its time is part of another stage's.
  float microseconds = 0;
};

struct LaunchTime {
  std::string name;  ///< Of its pass.
  std::string kernel;
  bool of_stack = true;  ///< It is no measure, nor a copy to show.
  long long bytes = 0;   ///< Of the images that it reads and writes, each counted once.
  float microseconds = 0;
};

/// What one run took. Stages that did not run are not listed.
struct Timings {
  std::vector<StageTime> stages;
  std::vector<LaunchTime> launches;  ///< Only of a profile.
  float microseconds = 0;
  float stack_microseconds = 0;
  double cost = 0;
  bool provisional = false;  ///< Precompiled kernels stood in for generated ones that were not ready.

  /// The queue waited for the host, which was allocating or loading a kernel, so the figures are too high.
  bool disturbed = false;
};

/// Times the launches of runs, and gives the figures once they are there. It never waits.
class LaunchTimer {
 public:
  explicit LaunchTimer(Backend& backend);

  void begin(const Program& program);
  void launch_queued();

  /// The newest run that has finished since the last call.
  std::optional<Timings> poll();
  bool waiting() const;

 private:
  struct Run {
    std::unique_ptr<Stopwatch> watch;
    Timings timings;
    std::vector<int> entry_of_launch;  ///< In `timings.stages`, or one of the two below.
    std::size_t queued = 0;
    std::chrono::steady_clock::time_point started;
    bool complete = false;
  };

  static constexpr int no_stage = -1;
  static constexpr int not_of_stack = -2;

  bool asynchronous_;
  std::array<Run, 4> runs_;  ///< More than the frames that a driver keeps in flight.
  std::size_t newest_ = 0;
};

}  // namespace tt
