// Sobel kernels. The RGBA8 kernel processes two channels per instruction in fp16. Every sum is an integer below 2048,
// which fp16 holds exactly.
#pragma once

#include "kernels/cuda/windows/byte_window.cuh"
#include "kernels/filters/edges/sobel.hpp"

namespace tt::cuda::sobel {

constexpr int rows = 2;

/// Two packed fp16 values. `cuda_fp16.h` has such a type, but takes NVRTC longer to compile than the rest of a kernel.
struct HalfPair {
  unsigned bits;

  TT_DEVICE float2 widened() const { return {to_float(bits_as<Half>(bits)), to_float(bits_as<Half>(bits >> 16))}; }

  TT_DEVICE HalfPair operator+(HalfPair other) const {
    asm("add.f16x2 %0, %1, %0;" : "+r"(other.bits) : "r"(bits));
    return other;
  }
  TT_DEVICE HalfPair operator-(HalfPair other) const {
    asm("sub.f16x2 %0, %1, %0;" : "+r"(other.bits) : "r"(bits));
    return other;
  }
  TT_DEVICE HalfPair twice_plus(HalfPair other) const {
    asm("fma.rn.f16x2 %0, %1, %2, %0;" : "+r"(other.bits) : "r"(bits), "r"(0x40004000));
    return other;
  }
};

/// Extracts channels 0 and 1, or 2 and 3, as fp16. A byte in the low bits of an fp16 value is that byte times 2^-24.
TT_DEVICE HalfPair channel_pair(unsigned pixel, int pair) {
  return bits_as<HalfPair>(__byte_perm(pixel, 0, pair == 0 ? 0x4140 : 0x4342));
}

template <Sobel::Output Part>
TT_DEVICE float2 finish(HalfPair dx, HalfPair dy) {
  constexpr float unit = 0x1p24F / 255;
  const float2 x = dx.widened();
  const float2 y = dy.widened();
  if constexpr (Part == Sobel::Output::x) return {x.x * unit, x.y * unit};
  if constexpr (Part == Sobel::Output::y) return {y.x * unit, y.y * unit};
  return {fast_sqrt(x.x * x.x + y.x * y.x) * unit, fast_sqrt(x.y * x.y + y.y * y.y) * unit};
}

template <Sobel::Output Part>
TT_DEVICE void gradients(const unsigned (&window)[rows + 2][6], Quads<rows>& patch) {
#pragma unroll
  for (int row = 0; row < rows; ++row) {
    float2 result[2][4];
#pragma unroll
    for (int pair = 0; pair < 2; ++pair) {
      HalfPair smooth[6];
      HalfPair down[6];
#pragma unroll
      for (int i = 0; i < 6; ++i) {
        const HalfPair above = channel_pair(window[row][i], pair);
        const HalfPair below = channel_pair(window[row + 2][i], pair);
        smooth[i] = channel_pair(window[row + 1][i], pair).twice_plus(above + below);
        down[i] = below - above;
      }
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        result[pair][i] = finish<Part>(smooth[i + 2] - smooth[i], down[i + 1].twice_plus(down[i] + down[i + 2]));
      }
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) patch.pixels[row][i] = {result[0][i].x, result[0][i].y, result[1][i].x, result[1][i].y};
  }
}

struct SobelBytes {
  static constexpr const char* header = "kernels/cuda/windows/sobel.cuh";
  static constexpr int threads = window_threads_across * window_threads_down;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return 8; }
  Sobel filter;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    Quads<rows> patch;
    patch.x = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    patch.y = rows * (blockIdx.y * blockDim.y + threadIdx.y);
    patch.row_step = 1;

    unsigned window[rows + 2][6];
    load_byte_window<1>(in, patch.x, patch.y, window);
    switch (filter.part) {
      case Sobel::Output::magnitude: gradients<Sobel::Output::magnitude>(window, patch); break;
      case Sobel::Output::x: gradients<Sobel::Output::x>(window, patch); break;
      default: gradients<Sobel::Output::y>(window, patch); break;
    }
    if (filter.keeps_alpha) {
#pragma unroll
      for (int i = 0; i < 4 * rows; ++i) patch.pixels[i / 4][i % 4].a = decode_rgba8(window[i / 4 + 1][i % 4 + 1]).a;
    }
    out.write(patch);
  }

  static SetUp<SobelBytes> set_up(const Sobel& filter, const Job& job) {
    return {{filter},
            {job.grid(4 * window_threads_across, rows * window_threads_down),
             {window_threads_across, window_threads_down}}};
  }
};

constexpr int float_rows = 3;

/// Sobel for formats other than RGBA8. A thread takes a short column, and so needs five fetches per pixel, not nine.
struct SobelColumns {
  static constexpr const char* header = "kernels/cuda/windows/sobel.cuh";
  static constexpr int threads = 128;
  Sobel filter;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    Patch<float_rows, 1> patch;
    patch.x = blockIdx.x * blockDim.x + threadIdx.x;
    patch.y = float_rows * (blockIdx.y * blockDim.y + threadIdx.y);
    patch.row_step = 1;
    if (patch.x >= out.view.desc.width) return;
    const bool inside = texture_serves(in, patch.x - 1, patch.y - 1, 3, float_rows + 2);
    Rgba window[float_rows + 2][3];
#pragma unroll
    for (int i = 0; i < 3 * (float_rows + 2); ++i)
      window[i / 3][i % 3] = in.stored(patch.x - 1 + i % 3, patch.y - 1 + i / 3);
    if (!inside || in.lanes < Lanes::rgb) {
#pragma unroll
      for (int i = 0; i < 3 * (float_rows + 2); ++i) {
        Rgba& pixel = window[i / 3][i % 3];
        pixel = inside ? spread(pixel, in.lanes) : in(patch.x - 1 + i % 3, patch.y - 1 + i / 3);
      }
    }
#pragma unroll
    for (int row = 0; row < float_rows; ++row)
      patch.pixels[row][0] = filter([&](int x, int y) { return window[y][x]; }, 1, row + 1);
    out.write(patch);
  }

  static SetUp<SobelColumns> set_up(const Sobel& filter, const Job& job) {
    return {{filter}, {job.grid(32, float_rows * threads / 32), {32, threads / 32}}};
  }
};

}  // namespace tt::cuda::sobel
