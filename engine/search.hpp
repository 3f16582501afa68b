// Searches several parameters at once, within a number of evaluations. The first third of them are spread evenly, by
// Halton's sequence. The others poll around the best point so far, along the axes and in oblique directions by turns,
// at a distance that shrinks whenever a round finds nothing better. It uses no random numbers.
#pragma once

#include <map>

#include "engine/sweep.hpp"

namespace tt {

class Search {
 public:
  /// `sweep` has no points yet. Points over the budget of milliseconds are no centre for a poll.
  Search(const Sweep& sweep, int evaluations, std::optional<double> budget_milliseconds);

  /// The points to try next, none of them tried before. The caller appends them to the sweep's, with their figures.
  /// Empty once the evaluations are spent, or every point has been tried.
  std::vector<SweepPoint> next_round();

 private:
  /// Each coordinate goes from 0 to 1 along its axis.
  using Coordinates = std::vector<double>;

  struct Dimension {
    std::vector<double> choices;  ///< Empty if it takes any value from `from` to `to`.
    double from;
    double to;
    bool whole;
    bool logarithmic;

    double value_at(double coordinate) const;

    /// The least distance that is sure to give another value, or 0 if there is none.
    double grain(double coordinate) const;
  };

  Coordinates next_spread();
  void propose(Coordinates coordinates, std::vector<SweepPoint>& round);
  void poll(const Coordinates& centre, std::vector<SweepPoint>& round);

  const Sweep& sweep_;
  std::size_t evaluations_;
  std::optional<double> budget_milliseconds_;
  std::vector<Dimension> dimensions_;
  std::map<std::vector<double>, Coordinates> proposed_;  ///< By their values.
  std::vector<double> centre_;                           ///< The values of the last poll's centre.
  double distance_ = 0;
  int spread_count_ = 0;
  int polls_ = 0;
};

}  // namespace tt
