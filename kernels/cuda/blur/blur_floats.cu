// `SymmetricBlur` of any format, in floats and in one launch.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/windows/sliding.cuh"

namespace tt::cuda {
namespace {

struct Taps {
  int radius;
  float in_order[2 * SymmetricBlur::max_radius + 1];

  template <class Fetch>
  __device__ __forceinline__ void operator()(Run& sums, Fetch fetch) const {
#pragma unroll
    for (Rgba& sum : sums) sum = {};
    slide(2 * radius + 1, fetch, [&](int i, int k, Rgba value) { sums[i] += value * in_order[k]; });
  }
};

void run(const Launch& launch) {
  const SymmetricBlur& filter = *launch.as<SymmetricBlur>();
  Taps taps{filter.radius, {}};
  for (int i = 0; i <= 2 * filter.radius; ++i) taps.in_order[i] = filter.taps[std::abs(i - filter.radius)];
  // Narrow blocks overlap their loading and their arithmetic better, but lose more to their margins.
  if (filter.radius > 12) return start_separable_tile<256>(launch, taps);
  const bool plain = launch.out.step_count == 0 && launch.out.view.desc.format.stored_like({Sample::f32, 4});
  plain ? start_separable_tile<128, true>(launch, taps) : start_separable_tile<128>(launch, taps);
}

}  // namespace

const TunedKernel blur_floats{is<SymmetricBlur>, run};

}  // namespace tt::cuda
