#pragma once

#include "kernels/cuda/pixels.cuh"
#include "kernels/filters/tone/percentiles.hpp"

namespace tt::cuda {

/// Each block counts the digits of one band in shared memory, and each thread then writes one pixel of the band's row.
struct CountBandDigits {
  static constexpr const char* header = "kernels/cuda/whole_image/percentiles.cuh";
  static constexpr bool reads_parameters = true;
  static constexpr int threads = 2 * RankSearch::digits;
  CountDigits count;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    __shared__ unsigned counts[4][RankSearch::digits];
    const int thread = threadIdx.x;
    for (int i = thread; i < 4 * RankSearch::digits; i += threads)
      counts[i / RankSearch::digits][i % RankSearch::digits] = 0;
    __syncthreads();

    const CountDigits::Prefixes wanted = count.prefixes(in);
    for (int y = blockIdx.x; y < in.view.desc.height; y += count.bands) {
#pragma unroll 4
      for (int x = thread; x < in.view.desc.width; x += threads)
        count.tally(in.interpret(in.stored(x, y)), wanted,
                    [&](int lane, unsigned digit) { atomicAdd(&counts[lane][digit], 1U); });
    }
    __syncthreads();
    const Rgba own = CountDigits::counts_at(thread, wanted, [&](int lane, int digit) { return counts[lane][digit]; });
    Patch<1, 1> patch{thread, static_cast<int>(blockIdx.x), 0, {{own}}};
    out.write(patch);
  }

  static SetUp<CountBandDigits> set_up(const CountDigits& count, const Job& /*job*/) {
    return {{count}, {{count.bands}, {threads}}};
  }
};

}  // namespace tt::cuda
