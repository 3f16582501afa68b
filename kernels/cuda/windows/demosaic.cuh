// Demosaicing with wide loads and stores. A thread computes 4 by 2 pixels from 6 rows of three quads. Its corner is at
// even coordinates and the Bayer pattern is a template argument, so each pixel's colour is known at compile time.
#pragma once

#include "kernels/cuda/pixels.cuh"
#include "kernels/filters/channels/demosaic.hpp"

namespace tt::cuda {

template <int Red, bool Malvar>
struct DemosaicQuads {
  static constexpr const char* header = "kernels/cuda/windows/demosaic.cuh";
  static constexpr int rows = 2;
  static constexpr int threads = 128;
  Demosaic filter;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const ImageDesc& desc = in.view.desc;
    const int x = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    const int y = rows * (blockIdx.y * blockDim.y + threadIdx.y);
    if (x >= desc.width || y >= desc.height) return;

    float samples[rows + 4][8];
    if (x >= 4 && x + 8 <= desc.width && y >= 2 && y + rows + 2 <= desc.height) {
      decltype(in.load(0, 0)) quads[rows + 4][3];  // All loads are in flight before the first is decoded.
#pragma unroll
      for (int i = 0; i < 3 * (rows + 4); ++i) quads[i / 3][i % 3] = in.load(x + i % 3 * 4 - 4, y + i / 3 - 2);
#pragma unroll
      for (int i = 0; i < 3 * (rows + 4); ++i) {
        Quads<1> quad{x + i % 3 * 4 - 4, y + i / 3 - 2, 0, {}};
        in.finish(quads[i / 3][i % 3], quad);
#pragma unroll
        for (int k = 0, column = i % 3 * 4 - 2; k < 4; ++k, ++column) {
          if (column >= 0 && column < 8) samples[i / 3][column] = quad.pixels[0][k].r;
        }
      }
    } else {
      int columns[8];
      int lines[rows + 4];
#pragma unroll
      for (int i = 0; i < 8; ++i) columns[i] = resolve(x + i - 2, desc.width, Border::mirror);
#pragma unroll
      for (int j = 0; j < rows + 4; ++j) lines[j] = resolve(y + j - 2, desc.height, Border::mirror);
#pragma unroll
      for (int i = 0; i < 8 * (rows + 4); ++i) samples[i / 8][i % 8] = in.stored(columns[i % 8], lines[i / 8]).r;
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
    return {{filter}, {job.grid(4 * 8, rows * threads / 8), {8, threads / 8}}};
  }
};

}  // namespace tt::cuda
