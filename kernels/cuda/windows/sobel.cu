// Sobel. On RGBA8 it takes two channels an instruction. Every sum is a whole number below 2048, which halves hold
// exactly.
#include <cuda_fp16.h>

#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/windows/byte_window.cuh"

namespace tt::cuda {
namespace {

constexpr int rows = 2;
constexpr int threads = 128;

/// Channels 0 and 1, or 2 and 3. A byte in a half's low bits is that byte times 2^-24.
__device__ __forceinline__ half2 channel_pair(unsigned pixel, int pair) {
  return bits_as<half2>(__byte_perm(pixel, 0, pair == 0 ? 0x4140 : 0x4342));
}

template <Sobel::Output Part>
__device__ __forceinline__ float2 finish(half2 dx, half2 dy) {
  constexpr float unit = 0x1p24F / 255;
  const float2 x = __half22float2(dx);
  const float2 y = __half22float2(dy);
  if constexpr (Part == Sobel::Output::x) return {x.x * unit, x.y * unit};
  if constexpr (Part == Sobel::Output::y) return {y.x * unit, y.y * unit};
  return {fast_sqrt(x.x * x.x + y.x * y.x) * unit, fast_sqrt(x.y * x.y + y.y * y.y) * unit};
}

template <Sobel::Output Part>
__device__ __forceinline__ void gradients(const unsigned (&window)[rows + 2][6], Quads<rows>& patch) {
  const half2 two = __float2half2_rn(2);
#pragma unroll
  for (int row = 0; row < rows; ++row) {
    float2 result[2][4];
#pragma unroll
    for (int pair = 0; pair < 2; ++pair) {
      half2 smooth[6];
      half2 down[6];
#pragma unroll
      for (int i = 0; i < 6; ++i) {
        const half2 above = channel_pair(window[row][i], pair);
        const half2 below = channel_pair(window[row + 2][i], pair);
        smooth[i] = __hfma2(channel_pair(window[row + 1][i], pair), two, above + below);
        down[i] = below - above;
      }
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        result[pair][i] = finish<Part>(smooth[i + 2] - smooth[i], __hfma2(down[i + 1], two, down[i] + down[i + 2]));
      }
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) patch.pixels[row][i] = {result[0][i].x, result[0][i].y, result[1][i].x, result[1][i].y};
  }
}

template <bool Plain>
__global__ void __launch_bounds__(threads, 8)
    sobel(const Sobel filter, const __grid_constant__ Reader in, const __grid_constant__ Writer out) {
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
  write<Plain>(out, patch);
}

bool covers(const Launch& launch) { return launch.as<Sobel>() != nullptr && is_rgba8(launch.source()); }

void run(const Launch& launch) {
  const dim3 block = byte_window_block;
  start(launch, is_plain(launch.out) ? sobel<true> : sobel<false>,
        {grid_for(launch, 4 * block.x, rows * block.y), block}, *launch.as<Sobel>(), launch.source(), launch.out);
}

constexpr int float_rows = 3;

/// Any other format. A thread takes a short column, and so fetches five times a pixel, not nine.
__global__ void __launch_bounds__(threads)
    sobel_column(const Sobel filter, const __grid_constant__ Reader in, const __grid_constant__ Writer out) {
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
  write(out, patch);
}

void run_floats(const Launch& launch) {
  const dim3 block(32, threads / 32);
  start(launch, sobel_column, {grid_for(launch, block.x, float_rows * block.y), block}, *launch.as<Sobel>(),
        launch.source(), launch.out);
}

}  // namespace

const TunedKernel sobel_bytes{covers, run};
const TunedKernel sobel_floats{is<Sobel>, run_floats};

}  // namespace tt::cuda
