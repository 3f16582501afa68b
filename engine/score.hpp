// The quality metrics that score a result against its reference, and their summary over a data set.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/graph/measures.hpp"

namespace tt {

enum class Metric : std::uint8_t { psnr, ssim, flip, max_abs, endpoint_error };

inline constexpr std::array<std::string_view, 5> metric_names{"psnr", "ssim", "flip", "max_abs", "endpoint_error"};

/// Returns the default metric: the endpoint error for optical flow, and otherwise PSNR.
Metric default_metric(const Comparison& comparison);

/// Returns a metric's value, or NaN if it was not measured.
double value_of(const Comparison& comparison, Metric metric);

constexpr bool more_is_better(Metric metric) { return metric == Metric::psnr || metric == Metric::ssim; }

/// Returns a metric's value, negated if lower is better, so that higher is always better. An infinite error gives NaN.
double merit(const Comparison& comparison, Metric metric);

/// Returns a key that sorts the worst first: the merit, or minus infinity where that is NaN.
double rank(const Comparison& comparison, Metric metric);

/// Returns the measurements needed to compute the metric `aim` against the image `reference`. FLIP costs several times
/// as much as the other metrics.
Measures measures_for(const std::string& reference, std::optional<Metric> aim);

/// The score of one file or frame.
struct Score {
  std::string name;
  Comparison comparison;
};

/// Accumulates scores in constant memory.
class ScoreSummary {
 public:
  /// PSNR is capped at this value in a mean, so that one pair of identical images does not make the mean infinite.
  static constexpr double highest_psnr = 100;

  /// Adds a score, and tracks the worst one by the metric `aim`, which defaults to `default_metric`.
  void add(const Score& score, std::optional<Metric> aim);

  long long count() const { return count_; }

  /// Returns the mean of each metric, except that `max_abs` is the maximum and the pixel counts are sums.
  Comparison mean() const;
  const Score& worst() const { return worst_; }

 private:
  long long count_ = 0;
  long long with_flip_ = 0;
  long long with_flow_ = 0;
  Comparison sum_{.psnr = 0, .ssim = 0};
  Score worst_;
};

}  // namespace tt
