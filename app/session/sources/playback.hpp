#pragma once

#include <algorithm>

#include "media/prefetcher.hpp"

namespace tt {

/// Paces the document's moving sources by their timestamps, and holds the frames that are displayed.
class Playback {
 public:
  struct Pace {
    bool playing = false;
    bool loop = false;
    double speed = 1;
    bool every_frame = false;  ///< If it cannot keep up, it slows down instead of skipping.
  };

  /// What the timeline shows.
  struct PlayPosition {
    Motion motion;
    double time = 0;
  };

  explicit Playback(std::function<void()> wake) : wake_(std::move(wake)) {}

  /// Opens those of `names` that stream, if they have changed. They play in step, and the first sets the pace. If that
  /// one stays, so does the time.
  void follow(const std::vector<SourceName>& names);

  void seek(double time);
  void step(int direction);

  /// Moves on to the frames that are due. `ready` says whether the last ones have been dealt with.
  void update(const Pace& pace, double now, bool ready);

  bool plays(const SourceName& name) const { return std::ranges::count(moving_, name, &SourceSpec::name) > 0; }

  /// Of a source that it plays. Null until it has been read. Throws if it cannot be.
  const Frame* frame_of(const SourceName& name) const;

  /// The same source's, once it is open.
  double pixel_aspect(const SourceName& name) const;

  /// Whether a seek or a step is under way.
  bool moving_on() const { return awaited_ || seek_; }

  /// Whether it has played to the end, and stays there.
  bool finished() const { return finished_; }

  /// How long nothing will change, unless `wake` is called.
  std::optional<double> seconds_until_due() const { return due_in_; }

  /// Counts the jumps, after which temporal stages start afresh.
  std::uint64_t jumps() const { return jumps_; }

  /// Null while there is none.
  const Prefetcher::FrameSet* current() const { return current_ ? &*current_ : nullptr; }
  std::optional<PlayPosition> position() const;
  const std::string& read_error() const { return state_.read_error; }

  Decoding decoding = Decoding::software;

 private:
  bool take(Prefetcher& prefetcher);
  void play(Prefetcher& prefetcher, const Pace& pace, double elapsed);

  std::function<void()> wake_;
  std::vector<SourceName> followed_;
  std::vector<SourceSpec> moving_;
  std::unique_ptr<Prefetcher> prefetcher_;
  Prefetcher::State state_;
  std::optional<Prefetcher::FrameSet> current_;
  std::optional<double> seek_;  ///< One seek ends before the next starts, so that a drag shows frames.
  bool awaited_ = false;
  bool jumping_ = false;
  bool finished_ = false;
  std::uint64_t jumps_ = 0;
  double clock_ = 0;
  std::optional<double> last_update_;  ///< If it was playing then.
  std::optional<double> due_in_;
};

}  // namespace tt
