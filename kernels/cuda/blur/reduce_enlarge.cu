// The two ends of a large Gaussian.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixelwise/quad_layout.cuh"

namespace tt::cuda {
namespace {

constexpr int columns = 256;  // Of the source, for each block of `reduce`.

TT_HD int results_across(Reduce filter) { return columns / filter.factor - 1; }

/// Walks down a column, and calls `keep(row, sum)` for each of `rows` results. A pixel counts for the result above it
/// and the one below, so it is read once.
template <int Batch, class Fetch, class Keep>
__device__ __forceinline__ void reduce_column(Reduce filter, int rows, Fetch fetch, Keep keep) {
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
      below = left == filter.factor ? Rgba{} : below + pixel * rise;  // Not 0 times the pixel, which may be NaN.
      if (--left > 0) continue;
      if (row >= 0 && row < rows) keep(row, above);
      above = below, rise = -unit, left = filter.factor, ++row;
    }
  }
}

/// A block reduces its columns into shared memory, and then those rows.
__global__ void __launch_bounds__(columns, 4)
    reduce(const Reduce filter, int rows, const __grid_constant__ Reader in, const ImageView out) {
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
    if (column >= out.desc.width || y >= out.desc.height) continue;
    Rgba sum = filter.along([&](int position) { return tile[i % rows * pitch + position - left]; }, column);
    if (direct) sum = spread(sum, in.lanes);
    const auto store_as = [&]<int Channels>(Texel<float, Channels>) {
      store_value(out, column * Channels * sizeof(float), y, encode<Texel<float, Channels>>(sum, out.desc.lanes()));
    };
    const int channels = out.desc.format.channels;
    channels > 2    ? store_as(Texel<float, 4>{})
    : channels == 2 ? store_as(Texel<float, 2>{})
                    : store_as(Texel<float, 1>{});
  }
}

/// The factor is at least 2, so a quad lies between two or three columns of the small image.
__global__ void __launch_bounds__(quad_layout::threads)
    enlarge(const Enlarge filter, const __grid_constant__ Reader in, const __grid_constant__ Writer out) {
  auto patch = quad_layout::own_patch<1>();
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
  write(out, patch);
}

/// Another gather always follows, so the result is pooled f32 and has no steps.
void run_reduce(const Launch& launch) {
  const Reduce& filter = *launch.as<Reduce>();
  const int rows = filter.factor < 8 ? 8 : filter.factor < 32 ? 4 : 2;  // Fewer read more twice, but make more blocks.
  start(launch, reduce,
        {grid_for(launch, results_across(filter), rows), columns, rows * (columns + 1) * int{sizeof(Rgba)}}, filter,
        rows, launch.source(), launch.out.view);
}

void run_enlarge(const Launch& launch) {
  start(launch, enlarge, quad_layout::shape_for(launch, 1), *launch.as<Enlarge>(), launch.source(), launch.out);
}

}  // namespace

const TunedKernel reduce_pixels{is<Reduce>, run_reduce};
const TunedKernel enlarge_quads{is<Enlarge>, run_enlarge};

}  // namespace tt::cuda
