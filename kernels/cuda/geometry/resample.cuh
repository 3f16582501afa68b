// `Resample` in one launch. A block filters 8 rows vertically, from the texture into shared memory, and then
// horizontally. It computes its weights once, and four neighbouring results share each pixel that they read.
#pragma once

#include "kernels/cuda/windows/sliding.cuh"
#include "kernels/filters/geometry/resize.hpp"

namespace tt::cuda::resample {

/// A block's extent along one axis, in quads (groups of four results).
struct Quadded {
  Resample::Axis axis;
  int quads;
  int span;  ///< How many source pixels one quad reads.

  TT_HD int weight_count() const { return quads * span; }
};

struct Tiling {
  Quadded across;
  Quadded down;
  int columns;  ///< Source columns per block, with one thread for each.

  int shared_bytes() const {
    return sizeof(Rgba) * (run_length * (columns + 1) + across.weight_count() + down.weight_count()) +
           sizeof(int) * (across.quads + down.quads);
  }

  /// How many source pixels the windows of four neighbouring results cover. Rounding may add one.
  static int quad_span(Resample::Axis axis) { return static_cast<int>(3 * axis.step() + 2 * axis.reach()) + 2; }

  static Tiling of(const Resample& filter) {
    constexpr int most_quads = 64;
    const int span = quad_span(filter.across);
    const int columns = span <= 32 ? 128 : 256;
    const float spare_quads = (columns - span - 1) / (4 * filter.across.step());
    const int turns = clamped(static_cast<int>(8 / filter.down.step()), 1, 4);
    return {{filter.across, 1 + static_cast<int>(clamped(spare_quads, 0.0F, most_quads - 1.0F)), span},
            {filter.down, 2 * turns, quad_span(filter.down)},
            columns};
  }
};

/// Filter weights in shared memory: each quad's first source pixel, and from there each pixel's weights for the quad's
/// four results.
struct Weights {
  int* firsts;
  Rgba* weights;
  int span;

  /// Computes the weights of the block's result `i`, along an axis on which the block starts at `origin`.
  __device__ void work_out(Resample::Axis axis, int origin, int i) const {
    const int first = axis.window(min(origin + i / 4 * 4, axis.to - 1)).first;
    if (i % 4 == 0) firsts[i / 4] = first;
    float* const own = &weights[i / 4 * span].r + i % 4;
    for (int k = 0; k < span; ++k) own[4 * k] = 0;
    const float scale = 1 / axis.for_each_tap(min(origin + i, axis.to - 1),
                                              [&](int position, float w) { own[4 * (position - first)] = w; });
    for (int k = 0; k < span; ++k) own[4 * k] *= scale;
  }

  /// Filters one quad. A pixel with zero weight is skipped, as 0 times NaN would spread the NaN.
  template <class Fetch>
  TT_DEVICE void filter(int quad, Rgba* sums, Fetch fetch) const {
    const int first = firsts[quad];
#pragma unroll
    for (int i = 0; i < 4; ++i) sums[i] = {};
#pragma unroll 4
    for (int k = 0; k < span; ++k) {
      const Rgba pixel = fetch(first + k);
      const Rgba all = weights[quad * span + k];
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        if (const float w = lane_of(all, i); w != 0) sums[i] += pixel * w;
      }
    }
  }
};

struct ResampleTile {
  static constexpr const char* header = "kernels/cuda/geometry/resample.cuh";
  static constexpr int threads = 256;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return 4; }
  Tiling tiling;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    extern __shared__ Rgba tile[];
    const int pitch = tiling.columns + 1;  // An odd pitch puts the 8 rows in different shared memory banks.
    Rgba* const weights = tile + run_length * pitch;
    int* const firsts = reinterpret_cast<int*>(weights + tiling.across.weight_count() + tiling.down.weight_count());
    const Weights across{firsts, weights, tiling.across.span};
    const Weights down{firsts + tiling.across.quads, weights + tiling.across.weight_count(), tiling.down.span};

    const int width = 4 * tiling.across.quads;
    const int height = 4 * tiling.down.quads;
    const int left = blockIdx.x * width;
    const int top = blockIdx.y * height;
    for (int i = threadIdx.x; i < width; i += blockDim.x) across.work_out(tiling.across.axis, left, i);
    if (const int i = blockDim.x - 1 - threadIdx.x; i < height) down.work_out(tiling.down.axis, top, i);
    __syncthreads();

    const int first_column = across.firsts[0];
    const int column = first_column + threadIdx.x;
    const bool needed = column < across.firsts[tiling.across.quads - 1] + across.span;
#pragma unroll 1
    for (int quad = 0; quad < tiling.down.quads && top + 4 * quad < out.view.desc.height; quad += 2) {
      Run results{};
      if (const int row = down.firsts[quad]; needed) {
        with_line<true>(in, column, row, down.firsts[quad + 1] + down.span - row, results, [&](auto fetch) {
          down.filter(quad, results, [&](int y) { return fetch(y - row); });
          down.filter(quad + 1, results + 4, [&](int y) { return fetch(y - row); });
        });
      }
      __syncthreads();
#pragma unroll
      for (int i = 0; i < run_length; ++i) tile[i * pitch + threadIdx.x] = results[i];
      __syncthreads();

      const int row = threadIdx.x % run_length;
#pragma unroll 1
      for (int x = threadIdx.x / run_length * 4; x < min(width, out.view.desc.width - left); x += blockDim.x / 2) {
        Quads<1> patch{left + x, top + 4 * quad + row, 0, {}};
        across.filter(x / 4, patch.pixels[0],
                      [&](int position) { return tile[row * pitch + position - first_column]; });
        out.write(patch);
      }
    }
  }

  static SetUp<ResampleTile> set_up(const Resample& filter, const Job& job) {
    const Tiling tiling = Tiling::of(filter);
    return {{tiling},
            {job.grid(4 * tiling.across.quads, 4 * tiling.down.quads), {tiling.columns}, tiling.shared_bytes()},
            tiling.across.span <= tiling.columns && tiling.shared_bytes() <= max_shared_bytes};
  }
};

}  // namespace tt::cuda::resample
