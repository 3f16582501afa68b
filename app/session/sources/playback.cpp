#include "app/session/sources/playback.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace tt {
namespace {

/// After a delay, playback catches up by at most this many seconds.
constexpr double most_behind = 0.25;

std::optional<SourceSpec> stream_named(const SourceName& name) try {
  const SourceSpec source = SourceSpec::parse(name);
  return source.streams() ? std::optional(source) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;  // Loading it as a picture reports the error, in its own pane.
}

}  // namespace

void Playback::follow(const std::vector<SourceName>& names) {
  if (std::exchange(followed_, names) == names) return;
  std::vector<SourceSpec> streams;
  for (const SourceName& name : names) {
    if (std::optional<SourceSpec> stream = stream_named(name); stream && std::ranges::count(streams, *stream) == 0)
      streams.push_back(*stream);
  }
  if (streams == streams_) return;
  const bool same_lead = !streams.empty() && !streams_.empty() && streams[0] == streams_[0];
  streams_ = std::move(streams);
  prefetcher_ = streams_.empty() ? nullptr : std::make_unique<Prefetcher>(streams_, wake_, decoding);
  if (prefetcher_ && same_lead && current_) prefetcher_->seek(current_->time);
  state_ = {};
  current_.reset();
  seek_.reset();
  finished_ = false;
  awaited_ = jumping_ = prefetcher_ != nullptr;
}

void Playback::seek(double time) {
  if (!state_.motion || state_.motion->live) return;
  seek_ = time;
  finished_ = false;
}

void Playback::step(int direction) {
  if (!current_ || advancing()) return;
  if (direction < 0) seek(current_->time - 10 * same_time);
  awaited_ = direction > 0;
}

void Playback::update(const Pace& pace, double now, bool ready) {
  due_in_.reset();
  if (finished_ && pace.playing) seek(0);
  if (!prefetcher_ || !ready) return;
  const double elapsed = now - last_update_.value_or(now);
  last_update_ = pace.playing ? std::optional(now) : std::nullopt;
  prefetcher_->rest(!pace.playing && !awaited_);
  state_ = prefetcher_->state();
  if (awaited_) {
    awaited_ = !take(*prefetcher_) && !state_.ended;
    if (current_) clock_ = current_->time;
    if (!awaited_) due_in_ = 0;
  } else if (pace.playing && !seek_) {
    play(*prefetcher_, pace, elapsed);
  }
  if (seek_ && !awaited_) {
    prefetcher_->seek(*seek_);
    seek_.reset();
    awaited_ = jumping_ = true;
  }
}

bool Playback::take(Prefetcher& prefetcher) {
  std::optional<Prefetcher::FrameSet> step = prefetcher.take();
  if (!step) return false;
  current_ = std::move(step);
  jumps_ += std::exchange(jumping_, false) ? 1 : 0;
  state_ = prefetcher.state();
  return true;
}

void Playback::play(Prefetcher& prefetcher, const Pace& pace, double elapsed) {
  if (!current_ || !state_.motion || state_.motion->live) {
    take(prefetcher);
    return;
  }
  const double end = current_->time + current_->duration;
  clock_ = std::min(clock_ + elapsed * pace.speed, end + most_behind * pace.speed);
  if (state_.ended && clock_ >= end) {
    finished_ = !pace.loop;
    if (pace.loop) seek(0);
    return;
  }
  for (bool more = true; more && state_.next_time && *state_.next_time <= clock_;)
    more = take(prefetcher) && !pace.every_frame;
  if (state_.next_time || state_.ended) due_in_ = std::max(state_.next_time.value_or(end) - clock_, 0.0) / pace.speed;
}

const Frame* Playback::frame_of(const SourceName& name) const {
  if (current_) return &current_->frames.at(std::ranges::find(streams_, name, &SourceSpec::name) - streams_.begin());
  if (state_.ended) throw Error("{}", state_.read_error);
  return nullptr;
}

double Playback::pixel_aspect(const SourceName& name) const {
  return current_ ? current_->pixel_aspects.at(std::ranges::find(streams_, name, &SourceSpec::name) - streams_.begin())
                  : 1;
}

std::optional<Playback::PlayPosition> Playback::position() const {
  if (!state_.motion || !current_) return std::nullopt;
  return PlayPosition{*state_.motion, current_->time};
}

}  // namespace tt
