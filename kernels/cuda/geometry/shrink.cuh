// `Resample` to a moderately smaller width, with a clamped border. This kernel is never precompiled, because it is
// specialised for its numbers of taps.
//
// A warp filters 128 columns vertically into shared memory, four per thread, and from there horizontally, up to two
// results per thread. Each thread keeps its horizontal weights in registers. Thread i also holds the vertical weights
// of the warp's row i, and broadcasts them to the other threads.
#pragma once

#include "kernels/cuda/pixels.cuh"
#include "kernels/filters/geometry/resize.hpp"

namespace tt::cuda {

struct ShrinkGeometry {
  static constexpr const char* header = "kernels/cuda/geometry/shrink.cuh";
  static constexpr int warps = 4;
  static constexpr int threads = 32 * warps;
  Resample::Axis across;
  Resample::Axis down;
  int columns;  ///< Result columns per warp, at most 64.
  int rows;     ///< Result rows per warp, at most 32.

  static int taps_of(Resample::Axis axis) { return static_cast<int>(ceilf(2 * axis.reach())); }

  static SetUp<ShrinkGeometry> set_up(const Resample& filter, const Job& job) {
    constexpr int most_taps = 16;
    const Resample::Axis across = filter.across;
    const Resample::Axis down = filter.down;
    if (across.step() < 1 || taps_of(across) > most_taps || taps_of(down) > most_taps) return {{}, {}, false};
    // The first window starts up to 3 columns into the warp's 128, and rounding may move the last by one.
    const int most_columns = lesser(1 + static_cast<int>((123 - taps_of(across)) / across.step()), 64);
    const int parts = divide_up(across.to, most_columns);
    // Computing the weights costs as much as two rows, so a warp takes as many rows as still leave enough warps to fill
    // the GPU.
    const double warp_rows = 1.0 * parts * down.to * job.entries;
    const int rows = static_cast<int>(clamped(warp_rows / (64.0 * job.multiprocessors), 4.0, 32.0));
    const int blocks_down = divide_up(down.to, warps * rows);
    const ShrinkGeometry geometry{across, down, divide_up(across.to, parts), divide_up(down.to, warps * blocks_down)};
    return {geometry, {{divide_up(across.to, geometry.columns), blocks_down}, {32, warps}}};
  }
};

/// The taps of one result. The last tap may lie outside the result's window, and then has zero weight.
template <int Taps>
struct TapWeights {
  int first;
  float weights[Taps];

  TT_DEVICE TapWeights(Resample::Axis axis, ResizeMethod method, int result) {
    axis.method = method;
    const auto window = axis.window(min(result, axis.to - 1));
    const float narrowing = 1 / axis.widening();
    first = window.first;
    float total = 0;
#pragma unroll
    for (int k = 0; k < Taps; ++k) {
      const auto offset = static_cast<float>(first - window.whole + k);
      const bool inside = offset < window.fraction + axis.reach();
      total += weights[k] = inside ? axis.weight(fabsf(offset - window.fraction) * narrowing) : 0;
    }
    const float scale = 1 / total;
#pragma unroll
    for (float& weight : weights) weight *= scale;
  }
};

/// The downscaling kernel. `WholeQuads` requires the source's width to be a multiple of 4.
template <int Method, int TapsAcross, int TapsDown, bool WholeQuads>
struct Shrink : ShrinkGeometry {
  template <class In, class Out>
  TT_DEVICE void operator()(const In& in, const Out& out) const {
    constexpr Lanes lanes = Out::first_lanes;
    constexpr int channels = channel_count(lanes);
    constexpr auto method = static_cast<ResizeMethod>(Method);
    __shared__ __align__(16) float lines[warps][channels][128];
    auto& line = lines[threadIdx.y];
    const int lane = threadIdx.x;
    const int left = blockIdx.x * columns;
    const int top = (blockIdx.y * warps + threadIdx.y) * rows;
    if (top >= down.to) return;

    const int count = min(columns, across.to - left);
    const TapWeights<TapsAcross> results[2]{{across, method, left + min(lane, count - 1)},
                                            {across, method, left + min(lane + 32, count - 1)}};
    const TapWeights<TapsDown> own_row(down, method, top + lane);
    const int origin = __shfl_sync(whole_warp, results[0].first, 0) & ~3;
    const int last = (__shfl_sync(whole_warp, results[1].first, 31) + TapsAcross - 1) & ~3;
    const int x = min(origin + 4 * lane, last);  // Threads that are not needed load nothing new.

#pragma unroll 1
    for (int row = 0; row < min(rows, down.to - top); ++row) {
      Rgba sums[4];
      filter_down(in, x, own_row, row, sums);
      __syncwarp();
#pragma unroll
      for (int channel = 0; channel < channels; ++channel) {
        const auto at = [&](int i) { return lane_of(channels_of(sums[i], lanes), channel); };
        reinterpret_cast<float4*>(line[channel])[lane] = {at(0), at(1), at(2), at(3)};
      }
      __syncwarp();
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        if (lane + 32 * i >= count) break;
        float filtered[4]{};
#pragma unroll
        for (int k = 0; k < TapsAcross * channels; ++k) {
          const float weight = results[i].weights[k / channels];
          const float value = line[k % channels][results[i].first - origin + k / channels];
          if (k / channels < TapsAcross - 1 || weight != 0) filtered[k % channels] += value * weight;
        }
        Patch<1, 1> patch{left + lane + 32 * i,
                          top + row,
                          0,
                          {{spread({filtered[0], filtered[1], filtered[2], filtered[3]}, lanes)}}};
        out.write(patch);
      }
    }
  }

  /// Filters one quad vertically. A pixel with zero weight is skipped, as 0 times NaN would spread the NaN.
  TT_DEVICE void filter_down(const auto& in, int x, const TapWeights<TapsDown>& own_row, int row,
                             Rgba (&sums)[4]) const {
    const int first = __shfl_sync(whole_warp, own_row.first, row);
    const int inside = WholeQuads ? clamped(x, 0, across.from - 4) : x;
#pragma unroll
    for (Rgba& sum : sums) sum = {};
#pragma unroll
    for (int k = 0; k < TapsDown; ++k) {
      Quads<1> patch{inside, clamped(first + k, 0, down.from - 1), 0, {}};
      if constexpr (WholeQuads) {
        in.finish(in.load(patch.x, patch.y), patch);
      } else {
        patch.update([&](Rgba, int column, int y) { return in(column, y); });
      }
      const float weight = __shfl_sync(whole_warp, own_row.weights[k], row);
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const Rgba sum = sums[i] + patch.pixels[0][i] * weight;
        sums[i] = k < TapsDown - 1 ? sum : each(sum, sums[i], [&](float a, float b) { return weight != 0 ? a : b; });
      }
    }
    if (x != inside) sums[0] = sums[1] = sums[2] = sums[3] = x < 0 ? Rgba(sums[0]) : Rgba(sums[3]);
  }

  static SetUp<ShrinkGeometry> set_up(const Resample& filter, const Job& job) {
    SetUp<ShrinkGeometry> made = ShrinkGeometry::set_up(filter, job);
    made.suits &= taps_of(filter.across) == TapsAcross && taps_of(filter.down) == TapsDown &&
                  (!WholeQuads || filter.across.from % 4 == 0);
    return made;
  }
};

}  // namespace tt::cuda
