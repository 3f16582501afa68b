#pragma once

#include "app/session/output/saver.hpp"
#include "media/recorder.hpp"

namespace tt {

/// Records results into a new video in the working folder.
class Recording {
 public:
  Recording(Tasks& tasks, SaveOutlets outlets) : tasks_(tasks), outlets_(std::move(outlets)) {}

  void start(const Motion& motion);

  /// The file is finished in the background.
  void stop();

  /// A frame of a file lasts its own `duration`. Any other lasts, by the clock, until the next. If writing has failed,
  /// this stops and throws.
  void add(const Frame& frame, std::optional<double> duration, double now);

  bool active() const { return recorder_ != nullptr; }
  bool has_room() const { return !recorder_ || recorder_->has_room(); }
  bool idle() const { return !recorder_ && finishing_ == 0; }

  /// The length so far.
  double seconds() const { return last_.time; }

 private:
  Tasks& tasks_;
  SaveOutlets outlets_;
  std::shared_ptr<Recorder> recorder_;
  int finishing_ = 0;
  double rate_ = 0;
  TimedFrame last_;  ///< Only its times.
  std::optional<double> last_added_;
};

}  // namespace tt
