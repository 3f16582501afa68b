#pragma once

#include "app/session/output/saver.hpp"
#include "media/recorder.hpp"

namespace tt {

/// Records results into a new video in the working folder.
class Recording {
 public:
  Recording(Tasks& tasks, SaveOutlets outlets) : tasks_(tasks), outlets_(std::move(outlets)) {}

  void start(const Motion& motion);

  /// Stops recording. The file is finalised in the background.
  void stop();

  /// Appends a frame. A frame from a file lasts for its own `duration`, and any other lasts for the wall-clock time
  /// until the next frame. If writing has failed, this stops the recording and throws.
  void add(const Frame& frame, std::optional<double> duration, double now);

  bool active() const { return recorder_ != nullptr; }
  bool has_room() const { return !recorder_ || recorder_->has_room(); }
  bool idle() const { return !recorder_ && finishing_ == 0; }

  /// Returns the length of the recording so far.
  double seconds() const { return last_.time; }

 private:
  Tasks& tasks_;
  SaveOutlets outlets_;
  std::shared_ptr<Recorder> recorder_;
  int finishing_ = 0;
  double rate_ = 0;
  TimedFrame last_;  ///< The last frame's time and duration, without its pixels.
  std::optional<double> last_added_;
};

}  // namespace tt
