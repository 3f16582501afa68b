#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "engine/mode.hpp"
#include "engine/sweep.hpp"

namespace tt {

struct SweepProgress {
  Sweep sweep;
  std::string pictures;  ///< The value of `Document::compared_pictures` when the sweep started.
  std::size_t done = 0;
  bool running = true;
};

/// Runs a parameter sweep on a background thread with its own processor.
class Sweeper {
 public:
  /// `wake` is called on the background thread after each point.
  explicit Sweeper(std::function<void()> wake) : wake_(std::move(wake)) {}

  void start(SweepProgress progress, std::vector<NamedFrame> inputs, std::string reference, Mode mode, Time time);

  /// Stops the sweep. Finished points are kept.
  void cancel() { thread_.request_stop(); }

  /// Returns the sweep so far, or null before the first `start`. Each change produces a new object.
  std::shared_ptr<const SweepProgress> progress() const;

 private:
  void publish(const SweepProgress& progress);

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::shared_ptr<const SweepProgress> progress_;
  std::jthread thread_;
};

}  // namespace tt
