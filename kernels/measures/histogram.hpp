#pragma once

#include "kernels/measures/reduction.hpp"
#include "kernels/sdk/reader.hpp"

namespace tt {

/// 256 bins of equal width, in the values or in their logarithms. The outer two take what lies beyond.
struct Bins {
  static constexpr int count = 256;
  float low = 0;
  float high = 1;
  bool logarithmic = false;

  /// Where a finite value lies, from 0 to 1. Halves keep the span of the largest floats finite.
  TT_HD float place(float value) const {
    if (logarithmic) return saturated((log2f(value) - log2f(low)) / (log2f(high) - log2f(low)));
    return saturated((value / 2 - low / 2) / (high / 2 - low / 2));
  }

  TT_HD int of(float value) const { return lesser(static_cast<int>(place(value) * count), count - 1); }

  double value_at(double place) const {
    return logarithmic ? low * std::pow(1.0 * high / low, place) : low + place * (1.0 * high - low);
  }
};

/// Counts each lane's finite values. A second input, if there is one, holds the `ValueReduction` that the bins must
/// span.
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

  /// `lanes` are the image's, and `second` is the second input.
  TT_HD Bins bins(Lanes lanes, const ImageView& second) const {
    float low = spans_unit ? 0 : INFINITY;
    float high = spans_unit ? 1 : -INFINITY;
    if (has_reduction) {
      const int colours = lanes == Lanes::pair ? 2 : 3;
      const ValueReduction::Sum& reduction = *second.row<ValueReduction::Sum>(0);
      for (int i = 0; i < (lanes == Lanes::four ? 4 : colours); ++i) {  // Alpha has no say.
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
