#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "media/video.hpp"

namespace tt {

/// Writes frames of any kind to a video, on a thread of its own. The file is a draft until the caller names it.
class Recorder {
 public:
  /// `settings.file` is not used.
  explicit Recorder(VideoSettings settings);

  /// Whether `add` would not have to wait.
  bool has_room() const;

  /// This and `finish` throw if writing has failed. What there is of a live file then gets a free name.
  void add(TimedFrame timed);

  /// Waits for the frames that are left, and says what the file could not hold. See `VideoWriter::finish`.
  std::vector<std::string> finish(bool whole);

  /// The finished file, for the caller to name.
  Draft& draft() { return draft_; }

 private:
  void serve(const VideoSettings& settings, const std::stop_token& stop);

  bool can_take() const;
  [[noreturn]] void fail();

  Draft draft_;
  bool keeps_part_ = false;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<TimedFrame> frames_;
  std::optional<bool> whole_;  ///< Set once no more frames will come.
  std::exception_ptr failure_;
  std::vector<std::string> losses_;
  std::jthread thread_;
};

}  // namespace tt
