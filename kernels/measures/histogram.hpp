#pragma once

#include "kernels/measures/reduction.hpp"
#include "kernels/sdk/reader.hpp"

namespace tt {

/// 256 histogram bins of equal width, on a linear or logarithmic scale. The two end bins also take out-of-range values.
struct Bins {
  static constexpr int count = 256;
  float low = 0;
  float high = 1;
  bool logarithmic = false;

  /// The position of a finite value in the range, from 0 to 1. The terms are halved so that the span cannot overflow.
  TT_HD float place(float value) const {
    if (logarithmic) return saturated((log2f(value) - log2f(low)) / (log2f(high) - log2f(low)));
    return saturated((value / 2 - low / 2) / (high / 2 - low / 2));
  }

  TT_HD int of(float value) const { return lesser(static_cast<int>(place(value) * count), count - 1); }

  double value_at(double place) const {
    return logarithmic ? low * std::pow(1.0 * high / low, place) : low + place * (1.0 * high - low);
  }
};

/// Computes a histogram of each lane's finite values. An optional second input holds the result of a `ValueReduction`,
/// whose range the bins must span.
struct CountValues {
  static constexpr float logarithmic_stops = 16;
  Region region;
  bool logarithmic = false;
  bool spans_unit = true;  ///< The bins span 0..1 at least, and so line up with an integer type's levels.
  bool has_reduction = false;

  struct Sum {
    unsigned counts[Bins::count][4];
    Bins bins;
    unsigned long cleared_for;  ///< See kernels/cuda/measures/histogram.cu.
  };

  /// Chooses the bins. `lanes` is the image's channel layout, and `second` is the second input.
  TT_HD Bins bins(Lanes lanes, const ImageView& second) const {
    float low = spans_unit ? 0 : INFINITY;
    float high = spans_unit ? 1 : -INFINITY;
    if (has_reduction) {
      const int colours = lanes == Lanes::pair ? 2 : 3;
      const ValueReduction::Sum& reduction = *second.row<ValueReduction::Sum>(0);
      for (int i = 0; i < (lanes == Lanes::four ? 4 : colours); ++i) {  // Alpha does not affect the range.
        low = lesser(low, reduction.lanes[i].least);
        high = greater(high, reduction.lanes[i].most);
      }
    }
    if (low > high) low = high = 0;
    if (logarithmic) {
      high = high > 1e-30F ? high : 1;
      return {clamped(low, high * exp2f(-logarithmic_stops), high / 2), high, true};
    }
    return low < high ? Bins{low, high} : Bins{lesser(low, 0.0F), greater(high, 1.0F)};
  }
};

}  // namespace tt
