// Filters along a line, 8 results a thread, and the kernel that runs one down and then across in one launch.
#pragma once

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {

inline constexpr int run_length = 8;
using Run = Rgba[run_length];

/// Calls `add(i, k, fetch(i + k))` for each result i and each k below `count`, fetching each value once. No k is
/// padding, as 0 times NaN would spread the NaN.
template <class Fetch, class Add>
__device__ __forceinline__ void slide(int count, Fetch fetch, Add add) {
  Rgba window[2 * run_length - 1];
#pragma unroll
  for (int i = 0; i + 1 < run_length; ++i) window[i] = fetch(i);
#pragma unroll 1
  for (int first = 0;; first += run_length) {
#pragma unroll
    for (int k = 0; k < run_length; ++k) {
      if (first + k < count) window[run_length - 1 + k] = fetch(first + run_length - 1 + k);
    }
#pragma unroll
    for (int k = 0; k < run_length; ++k) {
#pragma unroll
      for (int i = 0; i < run_length; ++i) add(i, first + k, window[i + k]);
      if (first + k + 1 == count) return;
    }
#pragma unroll
    for (int i = 0; i + 1 < run_length; ++i) window[i] = window[i + run_length];
  }
}

/// Calls `filter(fetch)` with the cheapest way to read `length` pixels from (x, y), and then makes lanes of `results`.
/// That is right for any filter that treats channels alike.
template <bool Vertical, class Filter>
__device__ __forceinline__ void with_line(const Reader& in, int x, int y, int length, Run& results, Filter filter) {
  if (!in.premultiply && texture_serves(in, x, y, Vertical ? 1 : length, Vertical ? length : 1)) {
    filter([&](int i) { return Vertical ? in.stored(x, y + i) : in.stored(x + i, y); });
    if (in.lanes >= Lanes::rgba) return;
#pragma unroll
    for (Rgba& result : results) result = spread(result, in.lanes);
  } else {
    filter([&](int i) { return Vertical ? in(x, y + i) : in(x + i, y); });
  }
}

template <int Columns>
TT_HD int separable_tile_width(int radius) {
  return (Columns - 2 * radius) / run_length * run_length;
}

/// A block filters 8 rows of `Columns` columns down, straight from the texture into shared memory, and then across. It
/// goes on downwards for `turns`, while the rows that it needs again are in its cache.
/// `line(results, fetch)` makes result i from fetch(i) to fetch(i + 2 line.radius).
/// `PlainFloats` is for a writer with no steps that stores four floats, which leaves more registers.
template <class Line, int Columns, bool PlainFloats>
__global__ void __launch_bounds__(Columns, 512 / Columns)
    separable_tile(const __grid_constant__ Line line, const __grid_constant__ Reader in,
                   const __grid_constant__ Writer out, int turns) {
  __shared__ Rgba tile[run_length][Columns + 1];  // The odd pitch puts the 8 rows in different banks.
  const int radius = line.radius;
  const int width = separable_tile_width<Columns>(radius);
  const int left = blockIdx.x * width;
  const int end = min((blockIdx.y + 1) * turns * run_length, in.view.desc.height);
#pragma unroll 1
  for (int top = blockIdx.y * turns * run_length; top < end; top += run_length) {
    Run results;
    with_line<true>(in, left - radius + threadIdx.x, top - radius, run_length + 2 * radius, results,
                    [&](auto fetch) { line(results, fetch); });
    __syncthreads();
#pragma unroll
    for (int i = 0; i < run_length; ++i) tile[i][threadIdx.x] = results[i];
    __syncthreads();

    const int row = threadIdx.x % run_length;
    const int first = threadIdx.x - row;
    if (first >= width || left + first >= in.view.desc.width) continue;
    Patch<1, run_length> patch{left + first, top + row, 0, {}};
    line(patch.pixels[0], [&](int i) { return tile[row][first + i]; });
    if constexpr (PlainFloats) {
      store<Texel<float, 4>>(out, patch);
    } else {
      write(out, patch);
    }
  }
}

template <int Columns, bool PlainFloats = false, class Line>
void start_separable_tile(const Launch& launch, const Line& line) {
  constexpr int turns = 2;  // An argument, as the kernel is slower when it is compiled for a constant.
  start(launch, separable_tile<Line, Columns, PlainFloats>,
        {grid_for(launch, separable_tile_width<Columns>(line.radius), turns * run_length), Columns}, line,
        launch.source(), launch.out, turns);
}

}  // namespace tt::cuda
