// Ordinary CUDA kernels for the benchmarks of kernel files.
#pragma once

namespace tt::bench {

/// Equivalent to `invert`.
inline constexpr const char* plain_pointwise = R"(#include <cmath>
#include <cstdint>
__device__ uint8_t inverted(uint8_t value, float gain) { return std::fmin(std::round((255 - value) * gain), 255.0F); }
__global__ void k(const uchar4* in, uchar4* out, int w, int h, float gain) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  const uchar4 c = in[y * w + x];
  out[y * w + x] = make_uchar4(inverted(c.x, gain), inverted(c.y, gain), inverted(c.z, gain), inverted(c.w, gain));
}
)";

/// Equivalent to `box:radius=2,border=clamp`.
inline constexpr const char* plain_mean = R"(__global__ void k(const uchar4* in, uchar4* out, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  int r = 12, g = 12, b = 12, a = 12;
  for (int j = -2; j <= 2; ++j) {
    for (int i = -2; i <= 2; ++i) {
      const uchar4 c = in[min(max(y + j, 0), h - 1) * w + min(max(x + i, 0), w - 1)];
      r += c.x, g += c.y, b += c.z, a += c.w;
    }
  }
  out[y * w + x] = make_uchar4(r / 25, g / 25, b / 25, a / 25);
}
)";

/// Copies the image.
inline constexpr const char* plain_with_cub = R"(#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
__global__ void __launch_bounds__(256) k(const uchar4* in, uchar4* out, int n) {
  using Reduce = cub::BlockReduce<int, 256>;
  __shared__ Reduce::TempStorage room;
  const int i = cooperative_groups::this_grid().thread_rank();
  const uchar4 c = in[min(i, n - 1)];
  const int sum = Reduce(room).Sum(c.x + 1);
  if (i < n && (threadIdx.x > 0 || sum > 0)) out[i] = c;
}
void run(const uchar4* in, uchar4* out, int n) { k<<<(n + 255) / 256, 256>>>(in, out, n); }
)";

}  // namespace tt::bench
