// `SymmetricBlur` for any format, with float arithmetic and in one launch.
#pragma once

#include "kernels/cuda/windows/sliding.cuh"
#include "kernels/filters/blur/gaussian.hpp"

namespace tt::cuda::float_blur {

struct Taps {
  static constexpr const char* header = "kernels/cuda/blur/blur_floats.cuh";
  int radius;
  float in_order[2 * SymmetricBlur::max_radius + 1];

  template <class Fetch>
  TT_DEVICE void operator()(Run& sums, Fetch fetch) const {
#pragma unroll
    for (Rgba& sum : sums) sum = {};
    slide(2 * radius + 1, fetch, [&](int i, int k, Rgba value) { sums[i] += value * in_order[k]; });
  }

  static Taps of(const SymmetricBlur& blur) {
    Taps taps{blur.radius, {}};
    for (int i = -blur.radius; i <= blur.radius; ++i) taps.in_order[blur.radius + i] = blur.taps[greater(i, -i)];
    return taps;
  }
};

}  // namespace tt::cuda::float_blur
