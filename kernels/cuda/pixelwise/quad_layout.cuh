// How kernels that need no shared memory deal quads out to their threads.
#pragma once

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda::quad_layout {

// A warp takes 4 quads of 8 rows at a time, which is one 512-byte tile of an RGBA8 texture.
inline constexpr int threads = 128;
inline constexpr int row_step = 8;
inline constexpr int block_width = 16 * threads / 32;

template <int Rows>
__device__ __forceinline__ Quads<Rows> own_patch() {
  Quads<Rows> patch;
  patch.x = blockIdx.x * block_width + threadIdx.x / 32 * 16 + threadIdx.x % 4 * 4;
  patch.y = blockIdx.y * Rows * row_step + threadIdx.x % 32 / 4;
  patch.row_step = row_step;
  return patch;
}

inline Shape shape_for(const Launch& launch, int rows) {
  return {grid_for(launch, block_width, rows * row_step), threads};
}

}  // namespace tt::cuda::quad_layout
