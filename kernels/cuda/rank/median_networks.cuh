// The median filter up to radius 3, for any format. A tile is held in shared memory as planes of 32-bit words, each a
// float or two 16-bit channels. A thread runs a sorting network on one plane at a time, for 4x2 results.
#pragma once

#include "kernels/cuda/rank/networks.cuh"

namespace tt::cuda::median_networks {

constexpr int rows = 2;
constexpr int threads_across = 16;
constexpr int threads_down = 8;
constexpr int tile_width = 4 * threads_across;
constexpr int tile_height = rows * threads_down;

/// Converts between pixels and words that sort in the same order as their values.
template <class Word>
struct Planes;

template <>
struct Planes<float> {
  static constexpr int count = 4;
  __device__ static float word(Rgba channels, int plane, bool /*half*/) { return lane_of(channels, plane); }
  __device__ static Rgba channels(const float (&words)[count], bool /*half*/) {
    return {words[0], words[1], words[2], words[3]};
  }
};

template <>
struct Planes<unsigned> {
  static constexpr int count = 2;

  /// Negative fp16 values sort backwards as integers, so this flips all their bits but the sign. It is its own inverse.
  __device__ static unsigned flip_negative(unsigned halves) { return halves ^ (halves >> 15 & 0x10001) * 0x7FFF; }

  __device__ static unsigned word(Rgba channels, int plane, bool half) {
    const float a = lane_of(channels, 2 * plane);
    const float b = lane_of(channels, 2 * plane + 1);
    if (half) return flip_negative(to_half(a).bits | to_half(b).bits << 16) ^ 0x80008000;
    return from_float<unsigned short>(a) | from_float<unsigned short>(b) << 16;
  }

  __device__ static Rgba channels(const unsigned (&words)[count], bool half) {
    if (!half) return decode(bits_as<Texel<unsigned short, 4>>(words), Lanes::four);
    const uint2 halves{flip_negative(words[0] ^ 0x80008000), flip_negative(words[1] ^ 0x80008000)};
    return decode(bits_as<Texel<Half, 4>>(halves), Lanes::four);
  }
};

template <class Word, int Radius>
struct MedianTile {
  static constexpr const char* header = "kernels/cuda/rank/median_networks.cuh";
  static constexpr int threads = threads_across * threads_down;
  bool half;  ///< The samples are f16.

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    using Plane = Planes<Word>;
    constexpr int side = 2 * Radius + 1;
    __shared__ __align__(16) Word tile[Plane::count][tile_height + 2 * Radius][tile_width + 8];
    __shared__ __align__(16) Word picked[Plane::count][tile_height][tile_width];
    const Lanes lanes = out.first_lanes;
    const int planes = divide_up(channel_count(lanes), 4 / Plane::count);
    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;

    load_tile(in, left - Radius, top - Radius, tile_width + 2 * Radius, tile_height + 2 * Radius,
              [&](int x, int y, Rgba c) {
                c = channels_of(c, lanes);
#pragma unroll
                for (int plane = 0; plane < Plane::count; ++plane) {
                  if (plane < planes) tile[plane][y][x] = Plane::word(c, plane, half);
                }
              });
    __syncthreads();

    const int x = 4 * threadIdx.x;
    const int y = rows * threadIdx.y;
#pragma unroll 1
    for (int plane = 0; plane < planes; ++plane) {
      Word window[rows + 2 * Radius][4 + 2 * Radius];
      Word results[rows][4];
#pragma unroll
      for (int i = 0; i < (rows + 2 * Radius) * (4 + 2 * Radius); ++i) {
        window[i / (4 + 2 * Radius)][i % (4 + 2 * Radius)] =
            tile[plane][y + i / (4 + 2 * Radius)][x + i % (4 + 2 * Radius)];
      }
      if constexpr (Radius == 1) {
        medians_3x3<4, rows>(window, results);
      } else {
        medians<side, 4, rows>(window, results);
      }
#pragma unroll
      for (int i = 0; i < 4 * rows; ++i) picked[plane][y + i / 4][x + i % 4] = results[i / 4][i % 4];
    }

#pragma unroll 1
    for (int row = y; row < y + rows; ++row) {
      Quads<1> patch{left + x, top + row, 0, {}};
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        Word words[Plane::count];
#pragma unroll
        for (int plane = 0; plane < Plane::count; ++plane) words[plane] = picked[min(plane, planes - 1)][row][x + i];
        patch.pixels[0][i] = spread(Plane::channels(words, half), lanes);
      }
      out.write(patch);
    }
  }

  static SetUp<MedianTile> set_up(const auto& /*gather*/, const Job& job) {
    return {{job.in.format.sample == Sample::f16}, {job.grid(tile_width, tile_height), {threads_across, threads_down}}};
  }
};

}  // namespace tt::cuda::median_networks
