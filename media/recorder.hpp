#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/draft.hpp"
#include "media/video.hpp"
#include "media/warnings.hpp"

namespace tt {

/// Writes frames of any kind to a video, on a thread of its own. The file is a draft until the caller names it.
class Recorder {
 public:
  /// `settings.file` is not used. With `marks_partial`, an unfinished file never takes the target's own name.
  explicit Recorder(VideoSettings settings, bool marks_partial = false);

  /// Whether `add` would not have to wait.
  bool has_room() const;

  /// This and `finish` throw if writing has failed. What there is of a live file is then kept, as by `keep_partial`.
  void add(TimedFrame timed);

  /// Waits for the frames that are left, and says what the file could not hold. See `VideoWriter::finish`.
  std::vector<std::string> finish(bool whole);

  /// The finished file, for the caller to name.
  Draft& draft() { return draft_; }

  /// Names an unfinished file without replacing any, and returns the name: the target's if that is free, or else the
  /// first free one of `stem.partial.ext`, `stem.partial-2.ext`...
  Path keep_partial();

 private:
  void serve(const VideoSettings& settings, const std::stop_token& stop);

  bool can_take() const;
  [[noreturn]] void fail();

  Path target_;
  bool marks_partial_;
  Draft draft_;
  bool keeps_part_ = false;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<TimedFrame> frames_;
  std::optional<bool> whole_;  ///< Set once no more frames will come.
  std::exception_ptr failure_;
  WarningSet warnings_;
  std::jthread thread_;
};

}  // namespace tt
