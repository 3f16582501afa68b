#include "app/session/output/recording.hpp"

#include "core/error.hpp"

namespace tt {

void Recording::start(const Motion& motion) {
  rate_ = motion.rate;
  recorder_ = std::make_shared<Recorder>(
      VideoSettings{.target = dated_name(".mp4"), .rate = rate_, .pixel_aspect = motion.pixel_aspect, .live = true});
  last_ = {};
  last_added_.reset();
}

void Recording::stop() {
  if (!recorder_) return;
  ++finishing_;
  tasks_.start([this, recorder = std::exchange(recorder_, nullptr)](const std::stop_token& /*stop*/) {
    Path path;
    std::string message;
    std::exception_ptr failure;
    try {
      const std::vector<std::string> warnings = recorder->finish(true);
      path = recorder->draft().take_free_name();
      message = saved_message(path, warnings);
    } catch (const std::exception& error) {
      failure = std::make_exception_ptr(SaveFailed("The recording failed: {}", message_of(error)));
    }
    return [this, path, message, failure] {
      --finishing_;
      if (failure) std::rethrow_exception(failure);
      outlets_.tell(message);
      outlets_.offer(path);
    };
  });
}

void Recording::add(const Frame& frame, std::optional<double> duration, double now) try {
  constexpr double longest_pause = 2;
  const double gap = duration ? last_.duration : std::min(now - last_added_.value_or(now), longest_pause);
  last_added_ = now;
  last_ = {{}, last_.time + gap, duration.value_or(1 / rate_)};
  recorder_->add({frame, last_.time, last_.duration});
} catch (const std::exception& error) {
  recorder_.reset();
  throw SaveFailed("The recording has stopped: {}", message_of(error));
}

}  // namespace tt
