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
  std::string pictures;  ///< `Document::compared_pictures`, when it started.
  std::size_t done = 0;
  bool running = true;
};

/// Runs a sweep on a thread, with a processor of its own.
class Sweeper {
 public:
  /// `wake` is called on that thread after each point.
  explicit Sweeper(std::function<void()> wake) : wake_(std::move(wake)) {}

  void start(SweepProgress progress, std::vector<NamedFrame> inputs, std::string reference, Mode mode, Time time);

  /// The points that are done stay.
  void cancel() { thread_.request_stop(); }

  /// Null before the first start. It is a new object after each change.
  std::shared_ptr<const SweepProgress> progress() const;

 private:
  void publish(const SweepProgress& progress);

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::shared_ptr<const SweepProgress> progress_;
  std::jthread thread_;
};

}  // namespace tt
