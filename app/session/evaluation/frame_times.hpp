#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace tt {

/// Recent frame times, in seconds. An interval in which the window was idle is not recorded.
class FrameTimes {
 public:
  void note(double seconds) {
    if (times_.size() == kept) times_.erase(times_.begin());
    times_.push_back(seconds);
  }

  /// Returns the frame times, the oldest first.
  std::span<const double> all() const { return times_; }

  /// Returns the frame rate from the median of the latest frame times, so that one slow frame, such as one that loaded
  /// a picture, does not skew it.
  double rate() const {
    std::array<double, 31> sorted{};
    const auto last = all().last(std::min(times_.size(), sorted.size()));
    std::ranges::partial_sort_copy(last, sorted);
    return last.empty() ? 0 : 1 / sorted.at((last.size() - 1) / 2);
  }

  static constexpr std::size_t kept = 120;

 private:
  std::vector<double> times_;
};

}  // namespace tt
