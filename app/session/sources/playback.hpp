#pragma once

#include <algorithm>

#include "media/sources/prefetcher.hpp"

namespace tt {

/// Paces the document's video and live sources by their timestamps, and holds the frames that are displayed.
class Playback {
 public:
  struct Pace {
    bool playing = false;
    bool loop = false;
    double speed = 1;
    bool every_frame = false;  ///< If set, playback slows down instead of dropping frames when it cannot keep up.
  };

  /// What the timeline shows.
  struct PlayPosition {
    Motion motion;
    double time = 0;
  };

  explicit Playback(std::function<void()> wake) : wake_(std::move(wake)) {}

  /// Opens the streaming sources among `names`, if they have changed. They play in sync, and the first sets the pace.
  /// The playback time is kept if the first source stays the same.
  void follow(const std::vector<SourceName>& names);

  void seek(double time);
  void step(int direction);

  /// Advances to the frames that are due. `ready` says whether the previous frames have been processed.
  void update(const Pace& pace, double now, bool ready);

  bool plays(const SourceName& name) const { return std::ranges::count(streams_, name, &SourceSpec::name) > 0; }

  /// Returns the current frame of a source that is being played, or null until it has been read. Throws if reading
  /// fails.
  const Frame* frame_of(const SourceName& name) const;

  /// Returns the pixel aspect ratio of a source that is being played, once it is open.
  double pixel_aspect(const SourceName& name) const;

  /// Whether a seek or a step is under way.
  bool advancing() const { return awaited_ || seek_; }

  /// Whether playback has reached the end and stopped there.
  bool finished() const { return finished_; }

  /// Returns the seconds until the next frame is due. Nothing changes before then unless `wake` is called.
  std::optional<double> seconds_until_due() const { return due_in_; }

  /// Returns the number of playback discontinuities so far. Temporal stages reset after each one.
  std::uint64_t jumps() const { return jumps_; }

  /// Returns the current set of frames, or null if there is none.
  const Prefetcher::FrameSet* current() const { return current_ ? &*current_ : nullptr; }
  std::optional<PlayPosition> position() const;
  const std::string& read_error() const { return state_.read_error; }

  Decoding decoding = Decoding::software;

 private:
  bool take(Prefetcher& prefetcher);
  void play(Prefetcher& prefetcher, const Pace& pace, double elapsed);

  std::function<void()> wake_;
  std::vector<SourceName> followed_;
  std::vector<SourceSpec> streams_;
  std::unique_ptr<Prefetcher> prefetcher_;
  Prefetcher::State state_;
  std::optional<Prefetcher::FrameSet> current_;
  /// The pending seek. Each seek finishes before the next starts, so that scrubbing shows frames.
  std::optional<double> seek_;
  bool awaited_ = false;
  bool jumping_ = false;
  bool finished_ = false;
  std::uint64_t jumps_ = 0;
  double clock_ = 0;
  std::optional<double> last_update_;  ///< The time of the last update, if playback was running then.
  std::optional<double> due_in_;
};

}  // namespace tt
