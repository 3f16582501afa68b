#pragma once

#include <chrono>
#include <deque>
#include <mutex>

#include "app/viewer/pictures.hpp"
#include "interop/share/receiver.hpp"
#include "media/source.hpp"

namespace tt {

/// The pictures that other programs show: the last few of each name, and which of them is on show.
class Inbox {
 public:
  using Kept = std::shared_ptr<const share::Arrival>;

  static constexpr std::size_t frames_kept = 8;
  static constexpr long long byte_budget = 1LL << 30;

  /// Where in its history a name is.
  struct Position {
    int age = 0;  ///< 0 for the newest.
    int count = 0;
  };

  struct News {
    std::vector<std::string> names;  ///< That a sender has used for the first time.
    std::vector<std::string> complaints;
  };

  explicit Inbox(std::function<void()> wake, long long budget = byte_budget)
      : wake_(std::move(wake)), budget_(budget) {}

  void listen(bool on_gpu);

  /// From any thread. Over the budget, old frames go first, and then the names that have been silent longest.
  void add(share::Arrival arrival);

  /// While it is not `playing`, a name keeps the frames that it has. New ones wait while it is not `ready`.
  News update(bool playing, bool ready);
  void step(const std::string& name, int direction);

  /// Null until one has come.
  Kept current(const std::string& name) const;
  std::optional<Position> position(const std::string& name) const;

  /// `current`, read as the source's options say. Throws an `Error` if it cannot be.
  std::shared_ptr<const Picture> picture(const SourceSpec& source);

  /// Counts the steps back, after which temporal stages start afresh.
  std::uint64_t jumps() const { return jumps_; }

  /// Whether more frames are likely to follow at once.
  bool flowing() const { return std::chrono::steady_clock::now() - last_change_ < std::chrono::milliseconds(500); }

 private:
  struct History {
    std::deque<Kept> frames;  ///< The newest first.
    std::uint64_t serial = 0;
  };
  struct OnShow {
    History history;
    int age = 0;
    Kept read;  ///< What `pictures` were made from.
    std::map<SourceName::Options, std::shared_ptr<const Picture>> pictures;
  };

  std::function<void()> wake_;
  long long budget_;
  std::map<std::string, OnShow> on_show_;
  std::uint64_t jumps_ = 0;
  std::chrono::steady_clock::time_point last_change_;

  std::mutex mutex_;  ///< For the three below.
  std::map<std::string, History> arrived_;
  std::uint64_t serial_ = 0;
  News news_;
  std::optional<share::Receiver> receiver_;
};

/// The sender's layout, if a dump could have it.
std::optional<RawLayout> raw_layout_of(const share::Picture& picture);

}  // namespace tt
