// `SymmetricBlur` of any format, in floats and in one launch. A block blurs 8 rows of 256 columns down, straight from
// the texture into shared memory, and then across. Both times a thread makes 8 results from one sliding window of
// registers, so each value that it fetches serves up to 32 multiplications.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {
namespace {

constexpr int run_length = 8;
constexpr int columns = 256;

struct Taps {
  int count;
  float in_order[2 * SymmetricBlur::max_radius + 1];
};

TT_HD int tile_width(int tap_count) { return (columns - tap_count + 1) / run_length * run_length; }

/// sums[i] is the sum of taps[k] * fetch(i + k). No tap is padding, as 0 times NaN would spread the NaN.
template <class Fetch>
__device__ __forceinline__ void slide(const Taps& taps, Rgba (&sums)[run_length], Fetch fetch) {
  Rgba window[2 * run_length - 1];
#pragma unroll
  for (int i = 0; i < run_length; ++i) sums[i] = {};
#pragma unroll
  for (int i = 0; i + 1 < run_length; ++i) window[i] = fetch(i);
#pragma unroll 1
  for (int first = 0; first < taps.count; first += run_length) {
#pragma unroll
    for (int k = 0; k < run_length; ++k) {
      if (first + k < taps.count) window[run_length - 1 + k] = fetch(first + run_length - 1 + k);
    }
#pragma unroll
    for (int k = 0; k < run_length; ++k) {
      if (first + k >= taps.count) break;
#pragma unroll
      for (int i = 0; i < run_length; ++i) sums[i] += window[i + k] * taps.in_order[first + k];
    }
#pragma unroll
    for (int i = 0; i + 1 < run_length; ++i) window[i] = window[i + run_length];
  }
}

__global__ void __launch_bounds__(columns, 2)
    blur(const __grid_constant__ Taps taps, const __grid_constant__ Reader in, const __grid_constant__ Writer out) {
  __shared__ Rgba tile[run_length][columns + 1];  // The odd pitch puts the 8 rows in different banks.
  const int radius = taps.count / 2;
  const int width = tile_width(taps.count);
  const int left = blockIdx.x * width;
  const int top = blockIdx.y * run_length;
  const ImageDesc& desc = in.view.desc;
  Rgba sums[run_length];

  const int x = left - radius + threadIdx.x;
  if (x < desc.width + radius + run_length) {
    const int column = resolve(x, desc.width, in.border);
    const bool rows_inside = top >= radius && top + run_length + radius <= desc.height;
    if (!in.premultiply && column >= 0 && (rows_inside || in.border == Border::clamp)) {
      slide(taps, sums, [&](int i) { return in.stored(column, top - radius + i); });
#pragma unroll
      for (Rgba& sum : sums) sum = spread(sum, in.lanes);
    } else {
      slide(taps, sums, [&](int i) { return in(x, top - radius + i); });
    }
#pragma unroll
    for (int i = 0; i < run_length; ++i) tile[i][threadIdx.x] = sums[i];
  }
  __syncthreads();

  const int row = threadIdx.x % run_length;
  const int first = threadIdx.x - row;
  if (first >= width || left + first >= desc.width) return;
  slide(taps, sums, [&](int i) { return tile[row][first + i]; });
  Patch<1, run_length> patch{left + first, top + row, 0, {}};
#pragma unroll
  for (int i = 0; i < run_length; ++i) patch.pixels[0][i] = sums[i];
  write(out, patch);
}

void run(const Launch& launch) {
  const SymmetricBlur& filter = *launch.as<SymmetricBlur>();
  Taps taps{2 * filter.radius + 1, {}};
  for (int i = 0; i < taps.count; ++i) taps.in_order[i] = filter.taps[std::abs(i - filter.radius)];
  start(launch, blur, grid_for(launch, tile_width(taps.count), run_length), columns, taps, launch.source(), launch.out);
}

}  // namespace

const TunedKernel blur_floats{[](const Launch& launch) { return launch.as<SymmetricBlur>() != nullptr; }, run};

}  // namespace tt::cuda
