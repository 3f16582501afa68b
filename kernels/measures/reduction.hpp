// A measure is a pass that reduces an image to a struct, its `Sum`, which is stored as the only row of its result.
// Most are reductions, which the back ends run in parts, in any order. A reduction has these members:
//
//   Region region                                         the pixels to include
//   Sum start(Rgba first) const                           an empty sum, given the region's first pixel
//   void add(Sum&, Rgba own, Rgba other, unsigned index)  `other` is from a second image, if `reads_other` is set
//   static void merge(Sum&, const Sum&)
//
// Doubles are 32 to 64 times slower than floats on most GPUs. So there a reduction first sums up to some hundred pixels
// in floats, as a `Run`:
//
//   bool add_to_run(Sum&, Run&, own, other, index)        false, with nothing added, if the pixel needs `add`
//   static void end_run(Sum&, const Run&)
//
// A pixel's `index` is its row-major index in the whole image.
#pragma once

#include "core/pixels/region.hpp"
#include "core/pixels/rgba.hpp"

namespace tt {

inline constexpr unsigned no_index = 0xFFFFFFFF;

TT_HD bool is_finite(float value) { return fabsf(value) < INFINITY; }
TT_HD bool is_nan(float value) { return !(fabsf(value) <= INFINITY); }

/// Whether floats can sum the squares of such values without overflow or underflow.
TT_HD bool is_moderate(Rgba c) {
  const auto fits = [](float v) { return v == 0 || (fabsf(v) > 1e-15F && fabsf(v) < 1e15F); };
  return fits(c.r) && fits(c.g) && fits(c.b) && fits(c.a);
}

/// Describes the image that holds a `Sum`. Single-channel images are in linear memory on every back end, so it can be
/// read as a struct.
template <class Sum>
inline constexpr ImageDesc holder_of{sizeof(Sum) / sizeof(float), 1, {Sample::f32, 1}};

/// Per-lane statistics of an image. NaNs and infinities are counted, and excluded from the other statistics.
struct ValueReduction {
  static constexpr bool reads_other = false;
  Region region;

  struct Lane {
    /// `sum` and `squares` accumulate values minus `shift`, so that a large mean costs the deviation no precision.
    double sum = 0;
    double squares = 0;
    float shift = 0;
    float least = INFINITY;
    float most = -INFINITY;
    unsigned nans = 0;
    unsigned infinities = 0;
  };
  struct Sum {
    Lane lanes[4];
    unsigned bad_pixels = 0;
    unsigned first_bad = no_index;
  };

  TT_HD static Sum start(Rgba first) {
    Sum sum;
    TT_UNROLL
    for (int i = 0; i < 4; ++i) sum.lanes[i].shift = is_finite(lane_of(first, i)) ? lane_of(first, i) : 0;
    return sum;
  }

  TT_HD static void add(Sum& sum, Rgba own, Rgba /*other*/, unsigned index) {
    bool bad = false;
    TT_UNROLL
    for (int i = 0; i < 4; ++i) {
      Lane& lane = sum.lanes[i];
      const float value = lane_of(own, i);
      if (is_finite(value)) {
        const double shifted = static_cast<double>(value) - lane.shift;
        lane.sum += shifted;
        lane.squares += shifted * shifted;
        lane.least = fast_min(lane.least, value);
        lane.most = fast_max(lane.most, value);
      } else {
        lane.nans += is_nan(value) ? 1 : 0;
        lane.infinities += is_nan(value) ? 0 : 1;
        bad = true;
      }
    }
    if (!bad) return;
    ++sum.bad_pixels;
    sum.first_bad = lesser(sum.first_bad, index);
  }

  /// Sums of the values minus the run's first.
  struct Run {
    Rgba first{};
    Rgba sum{};
    Rgba squares{};
    int count = 0;
  };

  TT_HD static bool add_to_run(Sum& sum, Run& run, Rgba own, Rgba /*other*/, unsigned /*index*/) {
    const Rgba first = run.count == 0 ? own : run.first;
    const Rgba shifted = own - first;
    if (!is_moderate(shifted)) return false;
    run = {first, run.sum + shifted, run.squares + shifted * shifted, run.count + 1};
    TT_UNROLL
    for (int i = 0; i < 4; ++i) {
      sum.lanes[i].least = fast_min(sum.lanes[i].least, lane_of(own, i));
      sum.lanes[i].most = fast_max(sum.lanes[i].most, lane_of(own, i));
    }
    return true;
  }

  TT_HD static void end_run(Sum& sum, const Run& run) {
    TT_UNROLL
    for (int i = 0; i < 4; ++i) {
      Lane& lane = sum.lanes[i];
      const double offset = static_cast<double>(lane_of(run.first, i)) - lane.shift;
      const double own = lane_of(run.sum, i);
      const double shifted = own + run.count * offset;
      lane.sum += shifted;
      lane.squares += lane_of(run.squares, i) + offset * (own + shifted);
    }
  }

  TT_HD static void merge(Sum& sum, const Sum& part) {
    TT_UNROLL
    for (int i = 0; i < 4; ++i) {
      Lane& lane = sum.lanes[i];
      lane.sum += part.lanes[i].sum;
      lane.squares += part.lanes[i].squares;
      lane.least = fast_min(lane.least, part.lanes[i].least);
      lane.most = fast_max(lane.most, part.lanes[i].most);
      lane.nans += part.lanes[i].nans;
      lane.infinities += part.lanes[i].infinities;
    }
    sum.bad_pixels += part.bad_pixels;
    sum.first_bad = lesser(sum.first_bad, part.first_bad);
  }
};

}  // namespace tt
