#include "media/sources/prefetcher.hpp"

#include "core/error.hpp"

namespace tt {
namespace {

/// Enough to even out a codec's slow and fast frames.
constexpr std::size_t steps_ahead = 4;

/// Containers round times, Matroska to milliseconds, so equal frames of two files may differ by this.
constexpr double rounding = 1e-3;

/// The streams, and the frame that each is at.
class InStep {
 public:
  InStep(const std::vector<SourceSpec>& sources, Decoding decoding) : shown_(sources.size()) {
    for (const SourceSpec& source : sources) streams_.push_back(source.open(decoding));
  }

  const Motion& motion() const { return streams_[0]->motion; }

  void seek(double time, const std::stop_token& stop) {
    streams_[0]->seek(time, stop);
    shown_.assign(shown_.size(), {});
  }

  std::optional<Prefetcher::FrameSet> next(const std::stop_token& stop) {
    const std::optional<TimedFrame> lead = streams_[0]->next(stop);
    if (!lead) return std::nullopt;
    Prefetcher::FrameSet step{{lead->frame}, lead->time, lead->duration, lead->missing, lead->metadata};
    for (std::size_t i = 1; i < streams_.size(); ++i)
      step.frames.push_back(follow(*streams_[i], shown_[i], lead->time + rounding, stop));
    for (const auto& stream : streams_) step.pixel_aspects.push_back(stream->motion.pixel_aspect);
    return step;
  }

  std::string read_error() const {
    for (const auto& stream : streams_) {
      if (!stream->read_error.empty()) return stream->read_error;
    }
    return {};
  }

 private:
  static Frame follow(FrameStream& stream, TimedFrame& shown, double time, const std::stop_token& stop) {
    if (!shown.frame.owner) stream.seek(time, stop);
    const bool live = stream.motion.live;
    for (bool due = !shown.frame.owner || (live ? stream.ready() : shown.time + shown.duration <= time); due;) {
      const std::optional<TimedFrame> next = stream.next(stop);
      shown = next.value_or(shown);
      due = next && !live && shown.time + shown.duration <= time;
    }
    if (!shown.frame.owner) throw Error("{}", stream.read_error);
    return shown.frame;
  }

  std::vector<std::unique_ptr<FrameStream>> streams_;
  std::vector<TimedFrame> shown_;
};

}  // namespace

Prefetcher::Prefetcher(std::vector<SourceSpec> sources, std::function<void()> wake, Decoding decoding)
    : wake_(std::move(wake)), thread_([this, decoding, sources = std::move(sources)](const std::stop_token& stop) {
        serve(sources, decoding, stop);
      }) {}

Prefetcher::State Prefetcher::state() const {
  const std::lock_guard lock(mutex_);
  return {motion_, steps_.empty() ? std::nullopt : std::optional(steps_[0].time), exhausted_ && steps_.empty(),
          read_error_};
}

std::optional<Prefetcher::FrameSet> Prefetcher::take() {
  const std::lock_guard lock(mutex_);
  if (steps_.empty()) return std::nullopt;
  FrameSet step = std::move(steps_.front());
  steps_.pop_front();
  changed_.notify_all();
  return step;
}

std::optional<Prefetcher::FrameSet> Prefetcher::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return exhausted_ || !steps_.empty(); });
  lock.unlock();
  return take();
}

void Prefetcher::seek(double time) {
  const std::lock_guard lock(mutex_);
  if (exhausted_ && !motion_) return;
  seek_ = time;
  steps_.clear();
  exhausted_ = false;
  changed_.notify_all();
}

void Prefetcher::rest(bool resting) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(resting_, resting) == resting) return;
  if (motion_ && motion_->live) steps_.clear();
  changed_.notify_all();
}

bool Prefetcher::has_work() const {
  return !exhausted_ && (motion_ && motion_->live ? !resting_ : steps_.size() < steps_ahead);
}

void Prefetcher::serve(const std::vector<SourceSpec>& sources, Decoding decoding, const std::stop_token& stop) try {
  InStep streams(sources, decoding);
  std::unique_lock lock(mutex_);
  motion_ = streams.motion();
  while (changed_.wait(lock, stop, [&] { return has_work(); }) && !stop.stop_requested()) {
    const std::optional<double> seek = std::exchange(seek_, std::nullopt);
    lock.unlock();
    if (seek) streams.seek(*seek, stop);
    std::optional<FrameSet> step = streams.next(stop);
    lock.lock();
    read_error_ = streams.read_error();
    motion_ = streams.motion();
    if (seek_) continue;
    if (step && streams.motion().live) steps_.clear();
    exhausted_ = !step;
    if (step) steps_.push_back(std::move(*step));
    changed_.notify_all();
    if (steps_.size() <= 1) wake_();
  }
} catch (const std::exception& error) {
  const std::lock_guard lock(mutex_);
  read_error_ = message_of(error);
  motion_.reset();
  exhausted_ = true;
  changed_.notify_all();
  wake_();
}

}  // namespace tt
