#include "media/recorder.hpp"

#include "core/error.hpp"
#include "media/image_writer.hpp"

namespace tt {
namespace {

constexpr std::size_t most_waiting = 4;

}  // namespace

Recorder::Recorder(VideoSettings settings, bool marks_partial)
    : target_(settings.target),
      marks_partial_(marks_partial),
      draft_(settings.target, settings.live ? Draft::Kind::irreplaceable : Draft::Kind::disposable) {
  settings.file = draft_.path();
  thread_ =
      std::jthread([this, settings = std::move(settings)](const std::stop_token& stop) { serve(settings, stop); });
}

bool Recorder::can_take() const { return failure_ || frames_.size() < most_waiting; }

void Recorder::fail() try { std::rethrow_exception(failure_); } catch (const std::exception& error) {
  if (std::exchange(keeps_part_, false)) {
    failure_ = std::make_exception_ptr(
        Error("{}. What had been written is in {}", message_of(error), keep_partial().string()));
  }
  std::rethrow_exception(failure_);
}

Path Recorder::keep_partial() {
  std::error_code absent;
  const bool taken = std::filesystem::exists(std::filesystem::symlink_status(target_, absent));
  return marks_partial_ || taken ? draft_.take_partial_name() : draft_.take_free_name();
}

bool Recorder::has_room() const {
  const std::lock_guard lock(mutex_);
  return can_take();
}

void Recorder::add(TimedFrame timed) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return can_take(); });
  if (failure_) fail();
  frames_.push_back(std::move(timed));
  changed_.notify_all();
}

std::vector<std::string> Recorder::finish(bool whole) {
  {
    const std::lock_guard lock(mutex_);
    whole_ = whole;
    changed_.notify_all();
  }
  thread_.join();
  if (failure_) fail();
  return warnings_.all();
}

void Recorder::serve(const VideoSettings& settings, const std::stop_token& stop) try {
  const std::unique_ptr<VideoWriter> writer = video_module().open_writer(settings);
  bool empty = true;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return whole_ || !frames_.empty(); }) && !frames_.empty()) {
    TimedFrame timed = std::move(frames_.front());
    frames_.pop_front();
    changed_.notify_all();
    lock.unlock();
    std::vector<std::string> warnings;
    timed.frame = to_video_colours(timed.frame, settings.saving, warnings);
    warnings_.add(warnings);
    writer->write(timed);
    empty = false;
    lock.lock();
    keeps_part_ = settings.live;
  }
  if (!whole_) return;
  if (empty) throw Error("cannot write {}: there were no frames", settings.target.string());
  warnings_.add(writer->finish(*whole_));
} catch (...) {
  const std::lock_guard lock(mutex_);
  failure_ = std::current_exception();
  changed_.notify_all();
}

}  // namespace tt
