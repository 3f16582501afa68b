#pragma once

#include <chrono>
#include <deque>
#include <mutex>

#include "app/session/render/shapes.hpp"
#include "interop/share/receiver.hpp"
#include "media/source.hpp"

namespace tt {

/// What other programs show: the last few frames of each name, and the one timeline that says which of them are on
/// show.
class Inbox {
 public:
  struct Held : share::Arrival {
    ContentId content = new_content_id();
    std::optional<Shapes> shapes;  ///< Of a table.
  };
  using Kept = std::shared_ptr<const Held>;

  static constexpr std::size_t frames_kept = 8;
  static constexpr std::size_t steps_kept = 64;
  static constexpr long long byte_budget = 1LL << 30;

  /// A place on the timeline. Names with steps show their last frame at or before its step, and any others the frame
  /// that is `age` older than their newest.
  struct TimelinePosition {
    int age = 0;  ///< 0 for the newest.
    int count = 0;
    std::optional<long long> step;
    bool operator==(const TimelinePosition&) const = default;
  };

  /// When a frame on screen was made.
  struct Stamp {
    std::optional<long long> step;
    bool earlier_run = false;  ///< Another name of its run has since begun a new one.
    bool operator==(const Stamp&) const = default;
  };

  struct News {
    std::vector<share::PictureMessage> names;  ///< That a sender has used for the first time.
    std::vector<std::string> warnings;
  };

  explicit Inbox(std::function<void()> wake, long long budget = byte_budget)
      : wake_(std::move(wake)), budget_(budget) {}

  void listen(bool on_gpu);

  /// From any thread. They are displayed together. Over the budget, old frames go first, and then the names that have
  /// been silent longest.
  void add(std::vector<share::Arrival> arrivals);

  /// While it is not `playing`, a name keeps the frames that it has. New ones wait while it is not `ready`.
  News update(bool playing, bool ready);
  void seek(int age);

  /// Nothing until a frame has come.
  std::optional<TimelinePosition> position() const;

  /// Null until one has come.
  Kept current(const share::Key& key) const;
  Stamp stamp(const share::Key& key) const;

  /// `current`, read as the source's options say. Throws an `Error` if it cannot be. `on` is set for an overlay.
  std::shared_ptr<const Picture> picture(const SourceSpec& source, const std::string& on = {});

  /// Counts the jumps, after which temporal stages start afresh.
  std::uint64_t jumps() const { return jumps_; }

  /// Whether more frames are likely to follow at once.
  bool flowing() const { return std::chrono::steady_clock::now() - last_change_ < std::chrono::milliseconds(500); }

  /// Null unless it listens.
  share::Receiver* receiver() { return receiver_ ? &*receiver_ : nullptr; }

 private:
  struct History {
    std::deque<Kept> frames;  ///< The newest first. Either all have a step, of one run and falling, or none has.
    std::uint64_t serial = 0;
    bool earlier_run = false;
  };
  struct OnShow {
    History history;
    Kept read;  ///< What `pictures` were made from.
    std::map<SourceName::Options, std::shared_ptr<const Picture>> pictures;
  };

  Kept mask_under(const share::Arrival& table, const std::vector<Kept>& coming);
  void keep(const Kept& frame);
  void keep_to_budget();
  void list_steps();

  std::function<void()> wake_;
  long long budget_;
  std::map<share::Key, OnShow> on_show_;
  std::vector<long long> steps_;  ///< The timeline, from the highest down.
  int count_ = 0;
  int age_ = 0;
  std::uint64_t jumps_ = 0;
  std::chrono::steady_clock::time_point last_change_;

  std::mutex mutex_;  ///< For the three below.
  std::map<share::Key, History> arrived_;
  std::uint64_t serial_ = 0;
  News news_;
  std::optional<share::Receiver> receiver_;
};

}  // namespace tt
