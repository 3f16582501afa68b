#include "engine/search.hpp"

#include <algorithm>
#include <cmath>

namespace tt {
namespace {

constexpr std::array halton_bases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
constexpr double shrinking = 0.6;
constexpr double least_distance = 1e-3;
constexpr double level_fraction = 5e-3;  // Of the centre's lead over the first spread's median.

/// The digits of `index` in a base, mirrored about the point.
double radical_inverse(int index, int base) {
  double value = 0;
  for (double weight = 1.0 / base; index > 0; index /= base, weight /= base) value += weight * (index % base);
  return value;
}

/// To four digits of `scale`.
double rounded_like(double value, double scale) {
  const double steps = std::pow(10, 3 - std::floor(std::log10(std::max(scale, 1e-30))));
  return std::round(value * steps) / steps + 0.0;
}

}  // namespace

double Search::Dimension::value_at(double coordinate) const {
  const auto count = static_cast<double>(choices.size());
  if (count > 0) return choices[static_cast<std::size_t>(std::min(coordinate * count, count - 1))];
  const double margin = whole ? 0.5 : 0;  // The ends get as much room as the numbers between them.
  const double value = logarithmic ? (from - margin) * std::pow((to + margin) / (from - margin), coordinate)
                                   : std::lerp(from - margin, to + margin, coordinate);
  return std::clamp(whole ? std::round(value) + 0.0 : rounded_like(value, logarithmic ? value : to - from), from, to);
}

double Search::Dimension::grain(double coordinate) const {
  if (!choices.empty()) return 1 / static_cast<double>(choices.size());
  if (!whole) return 0;
  return logarithmic ? 1 / (value_at(coordinate) * std::log((to + 0.5) / (from - 0.5))) : 1 / (to - from + 1);
}

Search::Search(const Sweep& sweep, int evaluations, std::optional<double> budget_milliseconds)
    : sweep_(sweep), evaluations_(evaluations), budget_milliseconds_(budget_milliseconds) {
  if (evaluations < 1 || evaluations_ > Sweep::max_points)
    throw UsageError("a search takes 1 to {} evaluations, not {}", Sweep::max_points, evaluations);
  if (sweep.axes.size() > halton_bases.size())
    throw UsageError("a search varies at most {} parameters", halton_bases.size());
  for (const SweepAxis& axis : sweep.axes) {
    const ParamInfo& param = sweep.param_of(axis);
    const auto [from, to] = std::minmax(axis.from, axis.to);
    dimensions_.push_back(
        {sweep.values_of(axis), from, to, param.kind == ParamKind::integer, param.spec.logarithmic && from > 0});
  }
}

Search::Coordinates Search::next_spread() {
  ++spread_count_;
  Coordinates coordinates(dimensions_.size());
  for (std::size_t i = 0; i < coordinates.size(); ++i)
    coordinates[i] = radical_inverse(spread_count_, halton_bases.at(i));
  return coordinates;
}

void Search::propose(Coordinates coordinates, std::vector<SweepPoint>& round) {
  std::vector<double> values(coordinates.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    coordinates[i] = std::clamp(coordinates[i], 0.0, 1.0);
    values[i] = dimensions_[i].value_at(coordinates[i]);
  }
  if (proposed_.size() < evaluations_ && proposed_.emplace(values, coordinates).second)
    round.push_back({.values = values, .aim = sweep_.aim});
}

/// The directions are the axes, or their mirror images in a plane that differs from one poll to the next.
void Search::poll(const Coordinates& centre, std::vector<SweepPoint>& round) {
  Coordinates normal = polls_++ % 2 == 0 ? Coordinates(centre.size(), 0.5) : next_spread();
  double length = 1e-30;
  for (double& part : normal) part -= 0.5, length += part * part;
  for (std::size_t axis = 0; axis < centre.size(); ++axis) {
    for (const double sign : {1, -1}) {
      Coordinates moved = centre;
      for (std::size_t i = 0; i < moved.size(); ++i) {
        const double direction = (i == axis ? 1 : 0) - 2 * normal[axis] * normal[i] / length;
        moved[i] += sign * direction * std::max(distance_, dimensions_[i].grain(centre[i]));
      }
      propose(moved, round);
    }
  }
}

/// Whether they have the same whole numbers and choices. A step in those cannot shrink, so a plateau ends there.
bool Search::differ_only_continuously(std::span<const double> a, std::span<const double> b) const {
  for (std::size_t i = 0; i < dimensions_.size(); ++i) {
    if (dimensions_[i].grain(0) > 0 && a[i] != b[i]) return false;
  }
  return true;
}

bool Search::is_level_around(const SweepPoint& centre) const {
  std::vector<double> qualities;
  for (const SweepPoint& point : sweep_.points) {
    if (std::isfinite(point.quality()) && qualities.size() < spread_size()) qualities.push_back(point.quality());
  }
  if (qualities.empty()) return false;
  std::ranges::sort(qualities);
  const double tolerance = level_fraction * (centre.quality() - qualities[qualities.size() / 2]);
  int neighbours = 0;
  for (const SweepPoint& point : std::span(sweep_.points).last(last_poll_size_)) {
    if (&point == &centre || !differ_only_continuously(point.values, centre.values)) continue;
    if (std::isnan(point.quality()) || centre.quality() - point.quality() >= tolerance) return false;
    ++neighbours;
  }
  return neighbours > 0;
}

std::size_t Search::spread_size() const { return std::max(2 * dimensions_.size() + 2, evaluations_ / 3); }

/// To half the spacing of a spread.
void Search::reset_distance() {
  distance_ = 0.5 * std::pow(static_cast<double>(spread_size()), -1.0 / static_cast<double>(dimensions_.size()));
}

std::vector<SweepPoint> Search::next_round() {
  const SweepPoint* best = sweep_.best(budget_milliseconds_, exhausted_);
  if (best != nullptr && !sweep_.by_time && is_level_around(*best)) {
    for (const std::vector<double>& values : std::exchange(climb_, {})) {
      if (differ_only_continuously(values, best->values)) exhausted_.insert(values);
    }
    best = sweep_.best(budget_milliseconds_, exhausted_);
    reset_distance();
  }
  if (best != nullptr && std::exchange(centre_, best->values) == best->values) distance_ *= shrinking;

  std::vector<SweepPoint> round;
  for (; best != nullptr && distance_ > least_distance; distance_ *= shrinking) {
    poll(proposed_.at(centre_), round);
    if (round.empty()) continue;
    climb_.push_back(centre_);
    for (const SweepPoint& point : round) climb_.push_back(point.values);
    last_poll_size_ = round.size();
    return round;
  }

  // At the start, and when polling has nothing more to give.
  for (std::size_t attempt = 0; attempt < 100 * spread_size() && round.size() < spread_size(); ++attempt)
    propose(next_spread(), round);
  last_poll_size_ = 0;
  reset_distance();
  return round;
}

}  // namespace tt
