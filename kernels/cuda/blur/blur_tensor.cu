// `SymmetricBlur` of RGBA8 on the tensor cores, in one launch.
//
// Blurring 16 pixels of a line is a product with a banded matrix of taps, cut into `Blocks` squares of 16x16. A warp
// walks down a strip that is 16 pixels wide. Each turn it blurs 16 new rows across, keeps them in registers, and blurs
// the last `Blocks` such groups down. The product's layout does the transposing: the first one's result is, register
// for register, the second one's operand, and `position` orders the matrix so that threads load and store whole quads.
//
// A block's warps work side by side, and share their loads through shared memory, a turn ahead of using them.
//
// Taps and blurred rows are rounded to halves, which moves a result by at most a quarter of an 8-bit level.
#include "kernels/cuda/blur/mma.cuh"
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {
namespace {

constexpr int side = 16;
constexpr int warps = 4;
constexpr int max_blocks = 1 + SymmetricBlur::max_radius / 8;

/// Bytes are read as subnormal halves, which makes them 2^24 times too small. This scale, once each way, keeps both the
/// taps and the blurred rows within the normal halves.
constexpr float tap_scale = 0x1p15F;

struct HalfTaps {
  Half by_distance[8 * max_blocks + 8];
  float unit;  ///< Turns a sum into 0..1.
};

/// The pixel, of 16 in a line, that a row or column of the matrix stands for.
__device__ __forceinline__ int position(int index) { return 4 * (index % 8 / 2) + 2 * (index / 8) + index % 2; }

/// 16 rows blurred across: [channel][8 rows][8 columns].
struct Group {
  unsigned halves[4][2][2];
};

template <int Blocks>
struct Strip {
  static constexpr int reach = 8 * (Blocks - 1);
  /// What a block reads each turn, in units of 8 rows by 16 pixels, a quad for each of a warp's threads.
  static constexpr int units = 2 * (warps + Blocks - 1);
  using Shared = uint4[units][32];

  unsigned band[Blocks][4];
  uint4 loaded[divide_up(units, warps)];
  Group groups[Blocks];

  __device__ __forceinline__ void set_band(const HalfTaps& taps, int lane) {
#pragma unroll
    for (int i = 0; i < 4 * Blocks; ++i) {
      const int from = side * (i / 4) - reach + position(2 * (lane % 4) + 8 * (i % 4 / 2));
      const int distance = from - position(lane / 4 + 8 * (i % 2));
      band[i / 4][i % 4] = taps.by_distance[abs(distance)].bits | taps.by_distance[abs(distance + 1)].bits << 16;
    }
  }

  /// Starts loading this warp's share of the units. (x, y) is this thread's first quad in the first warp's square.
  __device__ __forceinline__ void load(const Reader& in, int x, int y) {
    const ImageDesc& desc = in.view.desc;
    const int row = resolve(y - reach + 2 * (threadIdx.y % 2), desc.height, in.border);
#pragma unroll
    for (int i = 0; i < divide_up(units, warps); ++i) {
      const int unit = i * warps + threadIdx.y;
      if (unit >= units) break;
      const int left = x - reach + side * (unit / 2);
      const bool inside = __all_sync(whole_warp, (left | row) >= 0 && left + 4 <= desc.width);
      loaded[i] = inside ? load_word<uint4>(in.view, 4 * left, row) : load_rgba8_quad(in, left, row);
    }
  }

  __device__ __forceinline__ void share(Shared& shared) const {
#pragma unroll
    for (int i = 0; i < divide_up(units, warps); ++i) {
      if (i * warps + threadIdx.y < units) shared[i * warps + threadIdx.y][threadIdx.x] = loaded[i];
    }
  }

  __device__ __forceinline__ void blur_across(const Shared& shared) {
#pragma unroll
    for (int i = 0; i + 1 < Blocks; ++i) groups[i] = groups[i + 1];
#pragma unroll
    for (int rows = 0; rows < 2; ++rows) {
      float sums[4][4]{};
#pragma unroll
      for (int block = 0; block < Blocks; ++block) {
        const uint4 quad = shared[2 * (threadIdx.y + block) + rows][threadIdx.x];
#pragma unroll
        for (int pair = 0; pair < 2; ++pair) {
          const unsigned first = __byte_perm(quad.x, quad.y, pair == 0 ? 0x5410 : 0x7632);
          const unsigned second = __byte_perm(quad.z, quad.w, pair == 0 ? 0x5410 : 0x7632);
          multiply_add(sums[2 * pair], band[block], first & 0x00FF00FF, second & 0x00FF00FF);
          multiply_add(sums[2 * pair + 1], band[block], __byte_perm(first, 0, 0x4341), __byte_perm(second, 0, 0x4341));
        }
      }
#pragma unroll
      for (int channel = 0; channel < 4; ++channel) {
        groups[Blocks - 1].halves[channel][rows][0] = pack_halves(sums[channel][0], sums[channel][1]);
        groups[Blocks - 1].halves[channel][rows][1] = pack_halves(sums[channel][2], sums[channel][3]);
      }
    }
  }

  __device__ __forceinline__ void blur_down(Quads<2>& patch, float unit) const {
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

/// Blocks that fit a multiprocessor without spilling registers.
constexpr int occupancy(int blocks, bool plain) { return clamped((plain ? 7 : 5) - blocks, 2, 4); }

template <int Blocks, bool Plain>
__global__ void __launch_bounds__(32 * warps, occupancy(Blocks, Plain))
    blur(const __grid_constant__ HalfTaps taps, const __grid_constant__ Reader in, const __grid_constant__ Writer out,
         int strip_height) {
  __shared__ typename Strip<Blocks>::Shared shared[2];  // Two, so that a turn needs only one barrier.
  const int lane = threadIdx.x;
  const int top = blockIdx.y * strip_height;
  const int turns = divide_up(min(strip_height, out.view.desc.height - top), side) + Blocks - 1;
  const int x = side * warps * blockIdx.x + 4 * (lane % 4);
  const int y = top + position(lane / 4);

  Strip<Blocks> strip{};
  strip.load(in, x, y);
  strip.set_band(taps, lane);
#pragma unroll 1
  for (int turn = 0; turn < turns; ++turn) {
    strip.share(shared[turn % 2]);
    if (turn + 1 < turns) strip.load(in, x, y + side * (turn + 1));
    __syncthreads();
    strip.blur_across(shared[turn % 2]);
    if (turn < Blocks - 1) continue;
    Quads<2> patch{x + side * static_cast<int>(threadIdx.y), y + side * (turn - Blocks + 1), 2, {}};
    strip.blur_down(patch, taps.unit);
    write<Plain>(out, patch);
  }
}

HalfTaps half_taps(const SymmetricBlur& blur) {
  HalfTaps taps{};
  float sum = 0;
  for (int i = 0; i <= blur.radius; ++i) {
    taps.by_distance[i] = to_half(blur.taps[i] * tap_scale);
    sum += to_float(taps.by_distance[i]) * (i == 0 ? 1 : 2);
  }
  taps.unit = 0x1p24F / 255 / (sum * sum);
  return taps;
}

template <bool Plain>
auto kernel_for(int radius) {
  if (radius <= 8) return blur<2, Plain>;
  if (radius <= 16) return blur<3, Plain>;
  if (radius <= 24) return blur<4, Plain>;
  return radius <= 32 ? blur<5, Plain> : blur<max_blocks, Plain>;
}

void run_blur(const Launch& launch, const SymmetricBlur& filter) {
  const int radius = filter.radius;
  const auto kernel = is_plain(launch.out) ? kernel_for<true>(radius) : kernel_for<false>(radius);
  // Each strip starts with turns that give no result, so strips are as tall as they can be while one wave of blocks
  // fills the GPU. Where that would be very few rows of them, the last wave's gaps cost more.
  const ImageDesc& desc = launch.out.view.desc;
  const int rows = resident_blocks(kernel, 32 * warps) / divide_up(desc.width, side * warps);
  const int strip_height = side * (rows < 4 ? 16 : greater(divide_up(desc.height, side * rows), 2));
  start(launch, kernel, {grid_for(launch, side * warps, strip_height), {32, warps}}, half_taps(filter), launch.source(),
        launch.out, strip_height);
}

void run_box(const Launch& launch) {
  SymmetricBlur filter{.radius = launch.as<Box>()->radius};
  for (float& tap : filter.taps) tap = 1.0F / (2 * filter.radius + 1);
  run_blur(launch, filter);
}

}  // namespace

const TunedKernel blur_tensor_cores{
    [](const Launch& launch) { return is<SymmetricBlur>(launch) && is_rgba8(launch.source()); },
    [](const Launch& launch) { run_blur(launch, *launch.as<SymmetricBlur>()); }};

const TunedKernel box_tensor_cores{[](const Launch& launch) {
                                     return is<Box>(launch) && launch.as<Box>()->radius <= SymmetricBlur::max_radius &&
                                            is_rgba8(launch.source());
                                   },
                                   run_box};

}  // namespace tt::cuda
