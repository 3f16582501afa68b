#include "engine/score.hpp"

#include <algorithm>

namespace tt {

Metric default_metric(const Comparison& comparison) {
  return comparison.endpoint_error ? Metric::endpoint_error : Metric::psnr;
}

double value_of(const Comparison& comparison, Metric metric) {
  const std::array<double, metric_names.size()> values{comparison.psnr, comparison.ssim, comparison.flip.value_or(NAN),
                                                       comparison.max_abs, comparison.endpoint_error.value_or(NAN)};
  return values.at(static_cast<int>(metric));
}

double merit(const Comparison& comparison, Metric metric) {
  const double value = value_of(comparison, metric);
  if (more_is_better(metric)) return value;
  return std::isfinite(value) ? -value : NAN;
}

double rank(const Comparison& comparison, Metric metric) {
  const double value = merit(comparison, metric);
  return std::isnan(value) ? -INFINITY : value;
}

Measures measures_for(const std::string& reference, std::optional<Metric> aim) {
  return {.other = reference, .ssim = true, .flip = aim == Metric::flip ? Measures::Flip::on : Measures::Flip::off};
}

void ScoreSummary::add(const Score& score, std::optional<Metric> aim) {
  const Comparison& one = score.comparison;
  const Metric metric = aim.value_or(default_metric(one));
  if (count_++ == 0 || rank(one, metric) < rank(worst_.comparison, metric)) worst_ = score;
  sum_.pixels += one.pixels;
  sum_.differing += one.differing;
  sum_.max_abs = std::max(sum_.max_abs, one.max_abs);
  sum_.psnr += std::min(one.psnr, highest_psnr);
  sum_.ssim += one.ssim;
  if (one.flip) sum_.flip = sum_.flip.value_or(0) + *one.flip, ++with_flip_;
  if (one.endpoint_error) sum_.endpoint_error = sum_.endpoint_error.value_or(0) + *one.endpoint_error, ++with_flow_;
}

Comparison ScoreSummary::mean() const {
  if (count_ <= 1) return worst_.comparison;
  Comparison mean = sum_;
  mean.psnr = sum_.differing > 0 ? sum_.psnr / static_cast<double>(count_) : INFINITY;
  mean.ssim /= static_cast<double>(count_);
  if (mean.flip) *mean.flip /= static_cast<double>(with_flip_);
  if (mean.endpoint_error) *mean.endpoint_error /= static_cast<double>(with_flow_);
  return mean;
}

}  // namespace tt
