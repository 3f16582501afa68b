// Demosaicing with wide loads and stores. A thread computes 4 by 4 pixels from 8 rows of three quads. Its corner is at
// even coordinates and the Bayer pattern is a template argument, so each pixel's colour is known at compile time.
#pragma once

#include "kernels/cuda/pixels.cuh"
#include "kernels/filters/channels/demosaic.hpp"

namespace tt::cuda {

template <int Red, bool Malvar>
struct DemosaicQuads {
  static constexpr const char* header = "kernels/cuda/windows/demosaic.cuh";
  static constexpr int rows = 4;
  static constexpr int warps = 4;
  static constexpr int threads = 32 * warps;
  Demosaic filter;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const ImageDesc& desc = in.view.desc;
    const int x = 4 * (blockIdx.x * 32 + threadIdx.x);
    const int y = rows * (blockIdx.y * warps + threadIdx.y);
    if (x >= desc.width || y >= desc.height) return;

    float samples[rows + 4][8];
    const bool inside = x >= 4 && x + 8 <= desc.width;
#pragma unroll
    for (int j = 0; j < rows + 4; ++j) {
      const int row = resolve(y + j - 2, desc.height, Border::mirror);
      Patch<1, 12> line{x - 4, row, 0, {}};
      if (inside) in.read(line);
#pragma unroll
      for (int i = 0; i < 8; ++i) samples[j][i] = inside ? line.pixels[0][i + 2].r : in(x + i - 2, row).r;
    }

    Quads<rows> patch{x, y, 1, {}};
#pragma unroll
    for (int i = 0; i < 4 * rows; ++i) {
      const auto at = [&](int dx, int dy) { return samples[i / 4 + 2 + dy][i % 4 + 2 + dx]; };
      patch.pixels[i / 4][i % 4] = Demosaic::colour_at(at, (i ^ Red) & 1, (i / 4 ^ Red >> 1) & 1,
                                                       Malvar ? Demosaic::Method::malvar : Demosaic::Method::bilinear);
    }
    out.write(patch);
  }

  static SetUp<DemosaicQuads> set_up(const Demosaic& filter, const Job& job) {
    return {{filter}, {job.grid(4 * 32, rows * warps), {32, warps}}};
  }
};

}  // namespace tt::cuda
