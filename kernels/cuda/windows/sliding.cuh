// 1D filters that give 8 results per thread, and the kernel that runs one vertically then horizontally in one launch.
#pragma once

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {

inline constexpr int run_length = 8;
using Run = Rgba[run_length];

/// Calls `add(i, k, fetch(i + k))` for each result i and each k below `count`, fetching each value once. The taps are
/// never padded with zero weights, as 0 times NaN would spread the NaN.
template <class Fetch, class Add>
TT_DEVICE void slide(int count, Fetch fetch, Add add) {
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

/// Calls `filter(fetch)` with the cheapest way to read `length` pixels from (x, y). If that reads raw channels,
/// `results` are expanded with `spread` afterwards, which is correct for any filter that treats all channels alike.
template <bool Vertical, class Filter>
TT_DEVICE void with_line(const auto& in, int x, int y, int length, Run& results, Filter filter) {
  int& across = Vertical ? x : y;
  across = resolve(across, Vertical ? in.view.desc.width : in.view.desc.height, in.border);
  if (!in.premultiply && texture_serves(in, x, y, Vertical ? 1 : length, Vertical ? length : 1)) {
    filter([&](int i) { return Vertical ? in.stored(x, y + i) : in.stored(x + i, y); });
    if (in.lanes >= Lanes::rgba) return;
#pragma unroll
    for (Rgba& result : results) result = spread(result, in.lanes);
  } else {
    filter([&](int i) { return Vertical ? in(x, y + i) : in(x + i, y); });
  }
}

/// A separable filter in one launch. A block filters 8 rows of `Columns` columns vertically, straight from the texture
/// into shared memory, and then horizontally. It moves down for `turns` iterations, while the rows that it rereads are
/// still cached. `line(results, fetch)` computes result i from fetch(i) to fetch(i + 2 * line.radius).
template <class Line, int Columns>
struct SeparableTile {
  static constexpr const char* header = Line::header;
  static constexpr int threads = Columns;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return 512 / Columns; }
  Line line;
  int turns = 2;  ///< A run-time argument, because the kernel is slower when this is a compile-time constant.

  TT_HD int tile_width() const { return (Columns - 2 * line.radius) / run_length * run_length; }
  TT_HD int tile_height() const { return turns * run_length; }

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    __shared__ Rgba tile[run_length][Columns + 1];  // The odd pitch puts the 8 rows in different banks.
    const int radius = line.radius;
    const int width = tile_width();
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
      out.write(patch);
    }
  }

  static SetUp<SeparableTile> set_up(const auto& gather, const Job& job) {
    const SeparableTile tile{Line::of(gather)};
    return {tile, {job.grid(tile.tile_width(), tile.tile_height()), {threads}}};
  }
};

}  // namespace tt::cuda
