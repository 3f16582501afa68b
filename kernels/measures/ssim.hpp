// Wang's structural similarity (SSIM) of one channel, in three passes: `SsimMoments` along rows, `SsimMoments` along
// columns, and `SsimReduction`.
//
// With s = x + y and d = x - y, the five usual moments come down to four, which fill one pixel: the means of s and d,
// and their variances.
#pragma once

#include "kernels/measures/reduction.hpp"

namespace tt {

struct SsimMoments {
  static constexpr int radius = 5;
  static constexpr float sigma = 1.5F;
  int lane = 0;
  bool vertical = false;  ///< If true, the input is the horizontal pass's moments. Otherwise it is the two images.
  float taps[radius + 1]{};

  /// The moments of a single pixel.
  TT_HD Rgba of(Rgba own, Rgba other) const {
    return {lane_of(own, lane) + lane_of(other, lane), lane_of(own, lane) - lane_of(other, lane), 0, 0};
  }

  /// Combines moments along one axis. `line(k)` gives the moments at offset k from the centre. The combined variance is
  /// the mean of the variances plus the variance of the means. It is taken about the centre's mean, because a plain
  /// mean of squares would cancel to noise for values far from 0.
  TT_HD Rgba along(const auto& line) const {
    const Rgba middle = line(0);
    Rgba sum{};
    TT_UNROLL
    for (int k = -radius; k <= radius; ++k) {
      const Rgba part = line(k);
      const float s = part.r - middle.r;
      const float d = part.g - middle.g;
      sum += Rgba{s, d, part.b + s * s, part.a + d * d} * taps[k < 0 ? -k : k];
    }
    return {middle.r + sum.r, middle.g + sum.g, sum.b - sum.r * sum.r, sum.a - sum.g * sum.g};
  }
};

/// Sums the SSIM of all windows. Windows whose moments are not finite are skipped.
struct SsimReduction {
  static constexpr bool reads_other = false;
  Region region;

  struct Sum {
    double total = 0;
    unsigned windows = 0;
  };

  TT_HD static Sum start(Rgba /*first*/) { return {}; }

  struct Run {
    float total = 0;
  };

  TT_HD static bool add_to_run(Sum& sum, Run& run, Rgba moments, Rgba /*other*/, unsigned /*index*/) {
    if (!is_finite(moments.r * moments.r + moments.g * moments.g + moments.b + moments.a)) return true;
    const auto likeness = [](float of_s, float of_d, float constant) {
      return 1 - of_d / ((of_s + of_d) / 2 + constant);
    };
    run.total += likeness(moments.r * moments.r, moments.g * moments.g, 0.01F * 0.01F) *
                 likeness(moments.b, moments.a, 0.03F * 0.03F);
    ++sum.windows;
    return true;
  }

  TT_HD static void end_run(Sum& sum, const Run& run) { sum.total += run.total; }

  TT_HD static void add(Sum& sum, Rgba moments, Rgba other, unsigned index) {
    Run alone;
    add_to_run(sum, alone, moments, other, index);
    end_run(sum, alone);
  }

  TT_HD static void merge(Sum& sum, const Sum& part) {
    sum.total += part.total;
    sum.windows += part.windows;
  }
};

}  // namespace tt
