#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace tt {

/// The times from one frame to the next, in seconds. A window that was idle between two does not note it.
class FrameTimes {
 public:
  void note(double seconds) {
    if (times_.size() == kept) times_.erase(times_.begin());
    times_.push_back(seconds);
  }

  /// The oldest first.
  std::span<const double> all() const { return times_; }

  /// That of the median of the last frames, so that one that loaded a picture does not linger in it.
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
