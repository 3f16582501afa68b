// The figures by which a result is scored against its reference, and their summary over a data set.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/graph/measures.hpp"

namespace tt {

enum class Figure : std::uint8_t { psnr, ssim, flip, max_abs, endpoint_error };

inline constexpr std::array<std::string_view, 5> figure_names{"psnr", "ssim", "flip", "max_abs", "endpoint_error"};

/// The PSNR or, of flow, the endpoint error.
Figure usual_figure(const Comparison& comparison);

/// NaN if it was not measured.
double value_of(const Comparison& comparison, Figure figure);

constexpr bool more_is_better(Figure figure) { return figure == Figure::psnr || figure == Figure::ssim; }

/// The value, negated where less is better. An infinite error gives NaN.
double merit(const Comparison& comparison, Figure figure);

/// What has to be measured against the image `reference` to have that figure. FLIP costs several times the others.
Measures measures_for(const std::string& reference, std::optional<Figure> aim);

/// One file or frame.
struct Score {
  std::string name;
  Comparison comparison;
};

/// It takes the same memory for any number of scores.
class ScoreSummary {
 public:
  /// In a mean, no PSNR counts for more than this, so that one pair of equal pictures does not make it infinite.
  static constexpr double highest_psnr = 100;

  /// The worst is the one with the least merit in `aim`, or by default in its usual figure.
  void add(const Score& score, std::optional<Figure> aim);

  long long count() const { return count_; }

  /// The mean of each figure, but the largest `max_abs`, and the sums of the counts of pixels.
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
