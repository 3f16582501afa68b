// Wang's structural similarity of one channel: `SsimTerms`, a Gaussian blur, and `TallySsim`.
//
// With s = x + y and d = x - y, the five usual moments come down to four, which fill one pixel. It also keeps the
// variance of d, which is what the result hangs on, free of cancellation in f32.
#pragma once

#include "kernels/measures/tally.hpp"

namespace tt {

struct SsimTerms {
  int lane = 0;

  TT_HD Rgba operator()(Rgba own, Rgba other) const {
    const float s = lane_of(own, lane) + lane_of(other, lane);
    const float d = lane_of(own, lane) - lane_of(other, lane);
    return {s, d, s * s, d * d};
  }
};

/// Windows that hold no number are left out.
struct TallySsim {
  static constexpr bool reads_other = false;
  static constexpr int radius = 5;
  static constexpr float sigma = 1.5F;
  Region region;

  struct Sum {
    double total = 0;
    unsigned windows = 0;
  };

  TT_HD static Sum start(Rgba /*first*/) { return {}; }

  TT_HD static void add(Sum& sum, Rgba means, Rgba /*other*/, unsigned /*index*/) {
    if (!is_finite(means.b + means.a)) return;
    const auto likeness = [](float of_s, float of_d, float constant) {
      return 1 - of_d / ((of_s + of_d) / 2 + constant);
    };
    const float s = means.r * means.r;
    const float d = means.g * means.g;
    sum.total +=
        likeness(s, d, 0.01F * 0.01F) * likeness(fast_max(means.b - s, 0), fast_max(means.a - d, 0), 0.03F * 0.03F);
    ++sum.windows;
  }

  TT_HD static void merge(Sum& sum, const Sum& part) {
    sum.total += part.total;
    sum.windows += part.windows;
  }
};

}  // namespace tt
