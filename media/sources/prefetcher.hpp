#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "media/sources/source.hpp"

namespace tt {

/// Opens video and live sources, and reads ahead on a background thread. The first source sets the timing. Each other
/// source supplies its frame for the same time, or its last frame if it has ended.
class Prefetcher {
 public:
  struct FrameSet {
    std::vector<Frame> frames;  ///< One for each source.
    double time = 0;
    double duration = 0;
    long long missing = 0;  ///< This and `metadata` come from the first source's `TimedFrame`.
    std::shared_ptr<const Metadata> metadata;
    std::vector<double> pixel_aspects;  ///< One for each source.
  };

  struct State {
    std::optional<Motion> motion;     ///< The first source's properties, once it is open.
    std::optional<double> next_time;  ///< The time of the next queued frame set, if there is one.
    bool ended = false;               ///< No frame set is queued, and none will come without a seek.
    std::string read_error;           ///< The read error, if any. If no frame set ever arrived, nothing could be read.
  };

  /// `wake` is called, on the prefetcher's thread, when the state has changed.
  explicit Prefetcher(
      std::vector<SourceSpec> sources, std::function<void()> wake = [] {}, Decoding decoding = Decoding::software);

  State state() const;

  /// Returns the next queued frame set, if any, without blocking. For a live source, only the newest is queued.
  std::optional<FrameSet> take();

  /// Blocks until the next frame set is available. Returns nothing at the end.
  std::optional<FrameSet> wait();

  void seek(double time);

  /// Suspends or resumes reading from a live source.
  void rest(bool resting);

 private:
  bool has_work() const;
  void serve(const std::vector<SourceSpec>& sources, Decoding decoding, const std::stop_token& stop);

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<FrameSet> steps_;
  std::optional<Motion> motion_;
  std::optional<double> seek_;
  bool exhausted_ = false;
  bool resting_ = false;
  std::string read_error_;
  std::jthread thread_;
};

}  // namespace tt
