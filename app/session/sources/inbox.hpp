#pragma once

#include <chrono>
#include <deque>
#include <mutex>

#include "app/session/render/shapes.hpp"
#include "interop/share/receiver.hpp"
#include "media/sources/source.hpp"

namespace tt {

/// Holds the pictures received from other programs: the last few frames for each name, and one shared timeline that
/// selects which of them are displayed.
class Inbox {
 public:
  struct Held : share::Arrival {
    ContentId content = new_content_id();
    std::optional<Shapes> shapes;  ///< Set if the data is a table of shapes.
  };
  using Kept = std::shared_ptr<const Held>;

  static constexpr std::size_t frames_kept = 8;
  static constexpr std::size_t steps_kept = 64;
  static constexpr long long byte_budget = 1LL << 30;

  /// A position on the timeline. A name whose frames have step numbers shows its last frame at or before `step`. Any
  /// other name shows the frame that is `age` frames older than its newest.
  struct TimelinePosition {
    int age = 0;  ///< 0 for the newest.
    int count = 0;
    std::optional<long long> step;
    bool operator==(const TimelinePosition&) const = default;
  };

  /// The step at which a displayed frame was produced.
  struct Stamp {
    std::optional<long long> step;
    bool earlier_run = false;  ///< Whether another name from the same run has since started a new run.
    bool operator==(const Stamp&) const = default;
  };

  struct News {
    std::vector<share::PictureMessage> names;  ///< The pictures whose names a sender has used for the first time.
    std::vector<std::string> warnings;
  };

  explicit Inbox(std::function<void()> wake, long long budget = byte_budget)
      : wake_(std::move(wake)), budget_(budget) {}

  void listen(bool on_gpu);

  /// Adds frames that are to be displayed together. Any thread may call it. When the memory budget is exceeded, old
  /// frames are evicted first, and then the names that were updated least recently.
  void add(std::vector<share::Arrival> arrivals);

  /// Makes newly arrived frames current. While `playing` is false, each name keeps the frames that it has. While
  /// `ready` is false, new frames wait.
  News update(bool playing, bool ready);
  void seek(int age);

  /// Returns the timeline position, or nothing until a frame has arrived.
  std::optional<TimelinePosition> position() const;

  /// Returns the displayed frame for `key`, or null until one has arrived.
  Kept current(const share::Key& key) const;
  Stamp stamp(const share::Key& key) const;

  /// Returns the `current` frame, read with the source's options. Throws an `Error` if it cannot be read that way. For
  /// an overlay, `on` names the picture under it.
  std::shared_ptr<const Picture> picture(const SourceSpec& source, const std::string& on = {});

  /// Returns the number of timeline discontinuities so far. Temporal stages reset after each one.
  std::uint64_t jumps() const { return jumps_; }

  /// Whether more frames are likely to arrive soon.
  bool flowing() const { return std::chrono::steady_clock::now() - last_change_ < std::chrono::milliseconds(500); }

  /// Returns the receiver, or null if the inbox is not listening.
  share::Receiver* receiver() { return receiver_ ? &*receiver_ : nullptr; }

 private:
  struct History {
    /// The newest first. Either no frame has a step, or all have decreasing steps from a single run.
    std::deque<Kept> frames;
    std::uint64_t serial = 0;
    bool earlier_run = false;
  };
  struct OnShow {
    History history;
    Kept read;  ///< The frame that `pictures` were made from.
    std::map<SourceName::Options, std::shared_ptr<const Picture>> pictures;
  };

  Kept mask_under(const share::Arrival& table, const std::vector<Kept>& coming);
  void keep(const Kept& frame);
  void keep_to_budget();
  void list_steps();

  std::function<void()> wake_;
  long long budget_;
  std::map<share::Key, OnShow> on_show_;
  std::vector<long long> steps_;  ///< The timeline's steps, in descending order.
  int count_ = 0;
  int age_ = 0;
  std::uint64_t jumps_ = 0;
  std::chrono::steady_clock::time_point last_change_;

  std::mutex mutex_;  ///< Guards the next three members.
  std::map<share::Key, History> arrived_;
  std::uint64_t serial_ = 0;
  News news_;
  std::optional<share::Receiver> receiver_;
};

}  // namespace tt
