// `SymmetricBlur` of RGBA8 on the tensor cores, in one launch.
//
// Blurring 16 pixels of a line is a product with a banded matrix of taps, split into `Blocks` tiles of 16x16. A warp
// walks down a strip that is 16 pixels wide. In each iteration it blurs 16 new rows horizontally, keeps them in
// registers, and blurs the last `Blocks` such groups vertically. The MMA fragment layout does the transposing: the
// first product's result is, register for register, the second product's operand. `position` permutes the matrix so
// that threads load and store whole quads (four adjacent pixels).
//
// A block's warps work side by side, and share their loads through shared memory. They load one iteration ahead.
//
// Taps and blurred rows are rounded to fp16, which moves a result by at most a quarter of an 8-bit level.
//
// A generated kernel may also run pointwise steps on the input as it goes into shared memory, if their results are
// known to lie in 0..1. `Computed` selects that case, in which shared memory holds fp16 values instead of bytes.
#pragma once

#include "kernels/cuda/blur/mma.cuh"
#include "kernels/filters/blur/gaussian.hpp"
#include "kernels/filters/morphology/window_fold.hpp"

namespace tt::cuda::tensor_blur {

constexpr int side = 16;
constexpr int warps = 4;
constexpr int max_blocks = 1 + SymmetricBlur::max_radius / 8;

/// Bytes are reinterpreted as subnormal fp16 values, which makes them 2^24 times too small. This scale, applied once
/// per axis, keeps both the taps and the blurred rows in fp16's normal range.
constexpr float tap_scale = 0x1p15F;

struct HalfTaps {
  Half by_distance[8 * max_blocks + 8];
  float unit;  ///< The factor that scales a final sum to 0..1.

  static HalfTaps of(const SymmetricBlur& blur, bool computed) {
    HalfTaps taps{};
    float sum = 0;
    for (int i = 0; i <= blur.radius; ++i) {
      taps.by_distance[i] = to_half(blur.taps[i] * tap_scale);
      sum += to_float(taps.by_distance[i]) * (i == 0 ? 1 : 2);
    }
    taps.unit = (computed ? 1 : 0x1p24F / 255) / (sum * sum);
    return taps;
  }

  static HalfTaps of(const Box& box, bool computed) {
    SymmetricBlur blur{.radius = box.radius};
    for (float& tap : blur.taps) tap = 1.0F / (2 * box.radius + 1);
    return of(blur, computed);
  }
};

/// Maps a row or column index of the matrix to the pixel, of 16 in a line, that it represents.
TT_DEVICE int position(int index) { return 4 * (index % 8 / 2) + 2 * (index / 8) + index % 2; }

/// 16 horizontally blurred rows as fp16 pairs, indexed by [channel][group of 8 rows][group of 8 columns].
struct Group {
  unsigned halves[4][2][2];
};

template <int Blocks, bool Computed>
struct BlurredStrip {
  static constexpr int reach = 8 * (Blocks - 1);
  /// How many units a block reads per iteration. A unit is 8 rows of 16 pixels, or one quad per thread of a warp.
  static constexpr int units = 2 * (warps + Blocks - 1);
  using Shared = uint4[units][Computed ? 2 : 1][32];

  unsigned band[Blocks][4];
  uint4 loaded[divide_up(units, warps)];
  Group groups[Blocks];

  TT_DEVICE void set_band(const HalfTaps& taps, int lane) {
#pragma unroll
    for (int i = 0; i < 4 * Blocks; ++i) {
      const int from = side * (i / 4) - reach + position(2 * (lane % 4) + 8 * (i % 4 / 2));
      const int distance = from - position(lane / 4 + 8 * (i % 2));
      band[i / 4][i % 4] = taps.by_distance[abs(distance)].bits | taps.by_distance[abs(distance + 1)].bits << 16;
    }
  }

  /// Starts loading this warp's share of the units. (x, y) is this thread's first quad in the first warp's square.
  TT_DEVICE void load(const auto& in, int x, int y) {
    const ImageDesc& desc = in.view.desc;
    const int row = resolve(y - reach + 2 * (threadIdx.y % 2), desc.height, in.border);
#pragma unroll
    for (int i = 0; i < divide_up(units, warps); ++i) {
      const int unit = i * warps + threadIdx.y;
      if (unit >= units) break;
      const int left = x - reach + side * (unit / 2);
      const bool inside = __all_sync(whole_warp, (left | row) >= 0 && left + 4 <= desc.width);
      loaded[i] = inside ? in.template bytes<4, 4>(left, row) : load_rgba8_quad(in, left, row);
    }
  }

  TT_DEVICE void share(const auto& in, Shared& shared) const {
#pragma unroll
    for (int i = 0; i < divide_up(units, warps); ++i) {
      if (i * warps + threadIdx.y >= units) break;
      auto& unit = shared[i * warps + threadIdx.y];
      if constexpr (Computed) {
        Quads<1> patch{};
        in.finish(bits_as<decltype(in.load(0, 0))>(loaded[i]), patch);
        const auto two = [&](int lane, int first) {
          return pack_halves(lane_of(patch.pixels[0][first], lane), lane_of(patch.pixels[0][first + 1], lane));
        };
        unit[0][threadIdx.x] = {two(0, 0), two(0, 2), two(1, 0), two(1, 2)};
        unit[1][threadIdx.x] = {two(2, 0), two(2, 2), two(3, 0), two(3, 2)};
      } else {
        unit[0][threadIdx.x] = loaded[i];
      }
    }
  }

  /// Extracts a quad's fp16 values for channels 0 and 1 (`pair` 0), or for channels 2 and 3.
  TT_DEVICE static uint4 halves_of(uint4 quad, int pair) {
    if constexpr (Computed) return quad;
    const unsigned first = __byte_perm(quad.x, quad.y, pair == 0 ? 0x5410 : 0x7632);
    const unsigned second = __byte_perm(quad.z, quad.w, pair == 0 ? 0x5410 : 0x7632);
    return {first & 0x00FF00FF, second & 0x00FF00FF, __byte_perm(first, 0, 0x4341), __byte_perm(second, 0, 0x4341)};
  }

  TT_DEVICE void blur_across(const Shared& shared) {
#pragma unroll
    for (int i = 0; i + 1 < Blocks; ++i) groups[i] = groups[i + 1];
#pragma unroll
    for (int rows = 0; rows < 2; ++rows) {
      float sums[4][4]{};
#pragma unroll
      for (int block = 0; block < Blocks; ++block) {
#pragma unroll
        for (int pair = 0; pair < 2; ++pair) {
          const uint4 halves =
              halves_of(shared[2 * (threadIdx.y + block) + rows][Computed ? pair : 0][threadIdx.x], pair);
          multiply_add(sums[2 * pair], band[block], halves.x, halves.y);
          multiply_add(sums[2 * pair + 1], band[block], halves.z, halves.w);
        }
      }
#pragma unroll
      for (int channel = 0; channel < 4; ++channel) {
        groups[Blocks - 1].halves[channel][rows][0] = pack_halves(sums[channel][0], sums[channel][1]);
        groups[Blocks - 1].halves[channel][rows][1] = pack_halves(sums[channel][2], sums[channel][3]);
      }
    }
  }

  TT_DEVICE void blur_down(Quads<2>& patch, float unit) const {
#pragma unroll
    for (int columns = 0; columns < 2; ++columns) {
      float sums[4][4]{};
#pragma unroll
      for (int i = 0; i < 4 * Blocks; ++i) {
        const auto& halves = groups[i / 4].halves[i % 4];
        multiply_add(sums[i % 4], band[i / 4], halves[0][columns], halves[1][columns]);
      }
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        patch.pixels[i / 2][2 * columns + i % 2] = Rgba{sums[0][i], sums[1][i], sums[2][i], sums[3][i]} * unit;
      }
    }
  }
};

template <int Blocks, bool Computed = false>
struct TensorBlur {
  static constexpr const char* header = "kernels/cuda/blur/blur_tensor.cuh";
  static constexpr int threads = 32 * warps;
  /// As many blocks as fit on a multiprocessor without spilling registers.
  TT_HD static constexpr int min_blocks(bool light) { return clamped((Computed ? 6 : light ? 7 : 5) - Blocks, 2, 4); }
  HalfTaps taps;
  int strip_height;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    __shared__
        typename BlurredStrip<Blocks, Computed>::Shared shared[2];  // Double-buffered: one barrier per iteration.
    const int lane = threadIdx.x;
    const int top = blockIdx.y * strip_height;
    const int turns = divide_up(min(strip_height, out.view.desc.height - top), side) + Blocks - 1;
    const int x = side * warps * blockIdx.x + 4 * (lane % 4);
    const int y = top + position(lane / 4);

    BlurredStrip<Blocks, Computed> strip{};
    strip.load(in, x, y);
    strip.set_band(taps, lane);
#pragma unroll 1
    for (int turn = 0; turn < turns; ++turn) {
      strip.share(in, shared[turn % 2]);
      if (turn + 1 < turns) strip.load(in, x, y + side * (turn + 1));
      __syncthreads();
      strip.blur_across(shared[turn % 2]);
      if (turn < Blocks - 1) continue;
      Quads<2> patch{x + side * static_cast<int>(threadIdx.y), y + side * (turn - Blocks + 1), 2, {}};
      strip.blur_down(patch, taps.unit);
      out.write(patch);
    }
  }

  // Each strip starts with warm-up iterations that give no result, so strips are as tall as they can be while one wave
  // of blocks fills the GPU. Where that would leave very few rows of strips, the partly empty last wave costs more.
  static SetUp<TensorBlur> set_up(const auto& blur, const Job& job) {
    const int rows = min_blocks(job.light) * job.multiprocessors / divide_up(job.out.width, side * warps) / job.entries;
    const int height = side * (rows < 4 ? 16 : greater(divide_up(job.out.height, side * rows), 2));
    return {{HalfTaps::of(blur, Computed), height}, {job.grid(side * warps, height), {32, warps}}};
  }
};

}  // namespace tt::cuda::tensor_blur
