#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "media/source.hpp"

namespace tt {

/// Moving sources, opened and read ahead on a thread. The first sets the pace. Each of the others gives the frame that
/// it shows at that time, or its last one.
class Prefetcher {
 public:
  struct FrameSet {
    std::vector<Frame> frames;  ///< One for each source.
    double time = 0;
    double duration = 0;
    long long missing = 0;  ///< This and `metadata` are as in `TimedFrame`, of the first source.
    std::shared_ptr<const Metadata> metadata;
    std::vector<double> pixel_aspects;  ///< One for each source.
  };

  struct State {
    std::optional<Motion> motion;     ///< The first source's, once it is open.
    std::optional<double> next_time;  ///< Of the step that is waiting, if one is.
    bool ended = false;               ///< None is waiting, and none will come without a seek.
    std::string read_error;           ///< What went wrong, if anything. With no step at all, nothing could be read.
  };

  /// `wake` is called, on the prefetcher's thread, when the state has changed.
  explicit Prefetcher(
      std::vector<SourceSpec> sources, std::function<void()> wake = [] {}, Decoding decoding = Decoding::software);

  State state() const;

  /// The step that is waiting, if any. Of a live source, only the newest waits.
  std::optional<FrameSet> take();

  /// Waits for the next step, or the end.
  std::optional<FrameSet> wait();

  void seek(double time);

  /// A live source is not read while it rests.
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
