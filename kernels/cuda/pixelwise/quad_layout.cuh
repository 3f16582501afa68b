// Mappings from threads to quads (four adjacent pixels), for kernels that need no shared memory.
#pragma once

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {

/// A warp takes 8 rows of 4 quads at a time, which is one 512-byte tile of an RGBA8 texture.
template <int Rows>
struct TiledQuads {
  static constexpr int threads = 128;
  static constexpr int row_step = 8;
  static constexpr int block_width = 16 * threads / 32;
  static constexpr int block_height = Rows * row_step;

  TT_DEVICE static Quads<Rows> own_patch(const ImageDesc& /*desc*/) {
    Quads<Rows> patch;
    patch.x = blockIdx.x * block_width + threadIdx.x / 32 * 16 + threadIdx.x % 4 * 4;
    patch.y = blockIdx.y * block_height + threadIdx.x % 32 / 4;
    patch.row_step = row_step;
    return patch;
  }

  static LaunchConfig config(const ImageDesc& desc) {
    return {{divide_up(desc.width, block_width), divide_up(desc.height, block_height)}, {threads}};
  }
};

/// The mapping for linear memory. The image is split into `Rows` bands, and consecutive threads take consecutive quads
/// along the rows of each band.
template <int Rows>
struct LinearQuads {
  static constexpr int threads = 128;

  TT_DEVICE static Quads<Rows> own_patch(const ImageDesc& desc) {
    const unsigned number = blockIdx.x * threads + threadIdx.x;
    const unsigned across = divide_up(desc.width, 4);
    Quads<Rows> patch;
    patch.row_step = divide_up(desc.height, Rows);
    patch.x = number % across * 4;
    patch.y = number / across < patch.row_step ? number / across : desc.height;
    return patch;
  }

  static LaunchConfig config(const ImageDesc& desc) {
    return {{divide_up(divide_up(desc.width, 4) * divide_up(desc.height, Rows), threads)}, {threads}};
  }
};

}  // namespace tt::cuda
