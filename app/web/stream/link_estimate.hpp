#pragma once

#include <algorithm>
#include <deque>

namespace tt::web {

/// Estimates a connection's round-trip time and throughput from the frames that a page acknowledges. The page's
/// decoding time is counted as part of the connection's time.
class LinkEstimate {
 public:
  static constexpr std::size_t max_unacknowledged = 2;

  explicit LinkEstimate(double round_trip) : round_trip_(round_trip) {}

  bool has_room() const { return unacknowledged_.size() < max_unacknowledged; }
  double bytes_per_second() const { return bytes_ / seconds_; }

  void note_sent(std::size_t bytes, double now) { unacknowledged_.push_back({static_cast<double>(bytes), now}); }

  void note_acknowledged(double now) {
    if (unacknowledged_.empty()) return;
    const auto [bytes, sent_at] = unacknowledged_.front();
    unacknowledged_.pop_front();
    // A small frame takes little more than the round-trip time, so it may also raise the estimate when the route
    // changes.
    const bool small = bytes < small_frame;
    round_trip_ = std::min(now - sent_at, small ? 1.1 * round_trip_ + 1e-4 : round_trip_);
    const double transfer = now - std::max(sent_at + round_trip_, last_acknowledged_);
    last_acknowledged_ = now;
    if (small) return;
    bytes_ = memory * bytes_ + bytes;
    seconds_ = memory * seconds_ + std::max(transfer, 1e-4);
  }

 private:
  static constexpr double small_frame = 4096;
  static constexpr double memory = 0.7;  ///< The decay factor applied to older frames with each new frame.

  struct Sent {
    double bytes;
    double at;
  };

  std::deque<Sent> unacknowledged_;
  double round_trip_;
  double last_acknowledged_ = 0;
  double bytes_ = 2e4;  // An initial guess of 16 Mbit/s, which the first frame outweighs.
  double seconds_ = 0.01;
};

}  // namespace tt::web
