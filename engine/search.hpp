// A deterministic pattern search over several parameters, within a fixed number of evaluations. The first third of the
// evaluations sample the space evenly with a Halton sequence. The rest poll around the best point so far, alternately
// along the axes and in oblique directions, with a step that shrinks whenever a round finds nothing better. Where
// the neighbours are all as good as the centre, on a peak or a plateau, it starts again from the best other point.
#pragma once

#include <map>
#include <set>
#include <span>

#include "engine/sweep.hpp"

namespace tt {

class Search {
 public:
  /// `sweep` must have no points yet. A point that is slower than `budget_milliseconds` is never the centre of a poll.
  Search(const Sweep& sweep, int evaluations, std::optional<double> budget_milliseconds);

  /// Returns the next points to evaluate, all of them new. The caller evaluates them and appends them to the sweep's
  /// points. Empty once the evaluations are used up, or every point has been tried.
  std::vector<SweepPoint> next_round();

 private:
  /// A point in the search space, with each coordinate normalised to 0..1.
  using Coordinates = std::vector<double>;

  struct Dimension {
    std::vector<double> choices;  ///< The allowed values. Empty if any value from `from` to `to` is allowed.
    double from;
    double to;
    bool whole;
    bool logarithmic;

    double value_at(double coordinate) const;

    /// Returns the smallest change of coordinate that is sure to give a different value, or 0 for a continuous
    /// dimension.
    double grain(double coordinate) const;
  };

  Coordinates next_spread();
  void propose(Coordinates coordinates, std::vector<SweepPoint>& round);
  void poll(const Coordinates& centre, std::vector<SweepPoint>& round);
  bool differ_only_continuously(std::span<const double> a, std::span<const double> b) const;
  bool is_level_around(const SweepPoint& centre) const;
  std::size_t spread_size() const;
  void reset_distance();

  const Sweep& sweep_;
  std::size_t evaluations_;
  std::optional<double> budget_milliseconds_;
  std::vector<Dimension> dimensions_;
  std::map<std::vector<double>, Coordinates> proposed_;  ///< The points proposed so far, by their parameter values.
  std::vector<double> centre_;                           ///< The values of the last poll's centre.
  std::vector<std::vector<double>> climb_;               ///< The centres and the polled points since the last start.
  std::set<std::vector<double>> exhausted_;              ///< Those that led to a level neighbourhood.
  std::size_t last_poll_size_ = 0;                       ///< Zero if the last round was no poll.
  double distance_ = 0;
  int spread_count_ = 0;
  int polls_ = 0;
};

}  // namespace tt
