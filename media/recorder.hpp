#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/platform/draft.hpp"
#include "media/video.hpp"
#include "media/warnings.hpp"

namespace tt {

/// Encodes frames of any format to a video on a background thread. The output is a temporary `Draft` file until the
/// caller renames it.
class Recorder {
 public:
  /// `settings.file` is ignored. With `marks_partial`, an unfinished file never gets the target's own name.
  explicit Recorder(VideoSettings settings, bool marks_partial = false);

  /// Whether the queue has room, so that `add` would not block.
  bool has_room() const;

  /// Queues a frame. This and `finish` throw if writing has failed. The part of a live recording that was written is
  /// then kept, as by `keep_partial`.
  void add(TimedFrame timed);

  /// Waits for the queued frames, and returns warnings about what the file could not hold. See `VideoWriter::finish`.
  std::vector<std::string> finish(bool whole);

  /// The finished temporary file, for the caller to rename.
  Draft& draft() { return draft_; }

  /// Renames an unfinished file without overwriting another, and returns its name. That is the target's name if it is
  /// unused and `marks_partial` is false, and otherwise the first unused name of `stem.partial.ext`,
  /// `stem.partial-2.ext` and so on.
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
