// The downsampling (`Reduce`) and upsampling (`Enlarge`) kernels at the two ends of a large Gaussian blur.
#pragma once

#include "kernels/cuda/pixelwise/quad_layout.cuh"
#include "kernels/filters/blur/gaussian.hpp"

namespace tt::cuda::reduce_enlarge {

constexpr int columns = 256;  // Source columns per block of `ReduceTile`.

TT_HD int results_across(Reduce filter) { return columns / filter.factor - 1; }

/// Walks down a column, and calls `keep(row, sum)` for each of `rows` results. Each pixel contributes to the result
/// above it and the one below at the same time, so it is read only once.
template <int Batch, class Fetch, class Keep>
TT_DEVICE void reduce_column(Reduce filter, int rows, Fetch fetch, Keep keep) {
  const float unit = filter.unit();
  const float peak = filter.factor * unit;
  Rgba above{};
  Rgba below{};
  float rise = 0;
#pragma unroll 1
  for (int first = 1, row = -1, left = filter.factor - 1; row < rows; first += Batch) {
    Rgba pixels[Batch];
#pragma unroll
    for (int i = 0; i < Batch; ++i) pixels[i] = fetch(first + i);
#pragma unroll
    for (const Rgba& pixel : pixels) {
      rise += unit;
      above += pixel * (peak - rise);
      // A select, because multiplying the pixel by 0 would propagate a NaN.
      below = left == filter.factor ? Rgba{} : below + pixel * rise;
      if (--left > 0) continue;
      if (row >= 0 && row < rows) keep(row, above);
      above = below, rise = -unit, left = filter.factor, ++row;
    }
  }
}

/// A block downsamples its columns vertically into shared memory, and then downsamples those rows horizontally.
struct ReduceTile {
  static constexpr const char* header = "kernels/cuda/blur/reduce_enlarge.cuh";
  static constexpr int threads = columns;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return 4; }
  Reduce filter;
  int rows;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    extern __shared__ Rgba tile[];
    constexpr int pitch = columns + 1;
    const int width = results_across(filter);
    const int left = (static_cast<int>(blockIdx.x) * width - filter.margin - 1) * filter.factor;
    const int top = (static_cast<int>(blockIdx.y) * rows - filter.margin - 1) * filter.factor;
    const int x = left + threadIdx.x;
    const auto keep = [&](int row, Rgba sum) { tile[row * pitch + threadIdx.x] = sum; };
    const bool direct = !in.premultiply && texture_serves(in, left, top, columns, (rows + 1) * filter.factor);
    if (direct) {
      reduce_column<6>(filter, rows, [&](int i) { return in.stored(x, top + i); }, keep);
    } else {
      reduce_column<1>(filter, rows, [&](int i) { return in(x, top + i); }, keep);
    }
    __syncthreads();

    for (int i = threadIdx.x; i < width * rows; i += columns) {
      const int column = blockIdx.x * width + i / rows;
      const int y = blockIdx.y * rows + i % rows;
      if (column >= out.view.desc.width || y >= out.view.desc.height) continue;
      Rgba sum = filter.along([&](int position) { return tile[i % rows * pitch + position - left]; }, column);
      if (direct) sum = spread(sum, in.lanes);
      Patch<1, 1> patch{column, y, 0, {{sum}}};
      out.write(patch);
    }
  }

  static SetUp<ReduceTile> set_up(const Reduce& filter, const Job& job) {
    // With fewer rows per block, more pixels are read twice, but there are more blocks.
    const int rows = filter.factor < 8 ? 8 : filter.factor < 32 ? 4 : 2;
    return {{filter, rows},
            {job.grid(results_across(filter), rows), {columns}, rows * (columns + 1) * int{sizeof(Rgba)}}};
  }
};

/// Upsamples one quad per thread. The factor is at least 2, so a quad reads two or three columns of the small image.
struct EnlargeQuads : TiledQuads<1> {
  static constexpr const char* header = "kernels/cuda/blur/reduce_enlarge.cuh";
  Enlarge filter;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    auto patch = own_patch(out.view.desc);
    const float v = patch.y * filter.step + filter.margin;
    const int top = static_cast<int>(v);
    const int left = static_cast<int>(patch.x * filter.step + filter.margin);
    const auto place = [&](int x) { return x * filter.step + filter.margin - left; };
    Rgba small[3][2]{};
#pragma unroll
    for (int i = 0; i < 6; ++i) {
      if (i < 4 || place(patch.x + 3) >= 1) small[i / 2][i % 2] = in.stored(left + i / 2, top + i % 2);
    }
    const auto column = [&](int i) { return mix(small[i][0], small[i][1], v - top); };
    patch.update([&](Rgba, int x, int) {
      return place(x) < 1 ? mix(column(0), column(1), place(x)) : mix(column(1), column(2), place(x) - 1);
    });
    if (in.lanes < Lanes::rgba) patch.update([&](Rgba c, int, int) { return spread(c, in.lanes); });
    out.write(patch);
  }

  static SetUp<EnlargeQuads> set_up(const Enlarge& filter, const Job& job) { return {{{}, filter}, config(job.out)}; }
};

}  // namespace tt::cuda::reduce_enlarge
