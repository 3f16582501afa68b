// `Bilateral` from a tile in shared memory. A thread computes 4 results in a row, which share each read and each
// spatial distance.
#pragma once

#include "kernels/cuda/windows/scaled.cuh"
#include "kernels/filters/denoise/bilateral.hpp"

namespace tt::cuda::bilateral {

constexpr int side = 32;  // With the largest radius, the tile takes 61 KiB.

/// A `Radius` of 0 means that the radius is given at run time. Otherwise the loop over a row is unrolled.
template <int Count, int Radius = 0>
struct BilateralTile {
  static constexpr const char* header = "kernels/cuda/windows/bilateral.cuh";
  static constexpr int threads = side * side / 4;
  Bilateral filter;

  TT_DEVICE void operator()(const auto& in, const auto& out, const Dispatch& dispatch) const {
    extern __shared__ Rgba memory[];
    auto* const tile = reinterpret_cast<Scaled<Count>*>(memory);
    const int radius = Radius > 0 ? Radius : filter.radius;
    constexpr int unrolled = Radius > 0 ? divide_up(2 * Radius + 1, 4) : 1;
    const int pitch = side + 2 * radius + 1;  // An odd pitch puts 8 rows in different shared memory banks.
    const int left = blockIdx.x * side;
    const int top = (dispatch.first_block_row + blockIdx.y) * side;
    load_tile(in, left - radius, top - radius, pitch - 1, pitch - 1,
              [&](int x, int y, Rgba c) { tile[y * pitch + x] = Scaled<Count>::of(c, filter.colour_scale); });
    __syncthreads();

    const int x = threadIdx.x / 8 % 8 * 4;
    const int y = threadIdx.x / 64 * 8 + threadIdx.x % 8;
    if (left + x >= in.view.desc.width || top + y >= in.view.desc.height) return;
    Scaled<Count> centres[4];
    WeightedMean<Count> means[4]{};
#pragma unroll
    for (int i = 0; i < 4; ++i) centres[i] = tile[(y + radius) * pitch + x + radius + i];

#pragma unroll 1
    for (int dy = -radius; dy <= radius; ++dy) {
      const Scaled<Count>* next = tile + (y + radius + dy) * pitch + x;
      Scaled<Count> ring[4]{next[0], next[1], next[2]};
      const float row_distance = filter.space_rate * dy * dy;
      float dx = -radius;
#pragma unroll unrolled
      for (int remaining = 2 * radius + 1; remaining > 0; remaining -= 4, next += 4) {
#pragma unroll
        for (int k = 0; k < 4; ++k, ++dx) {
          if (k == remaining) break;
          ring[(k + 3) % 4] = next[k + 3];
          const float distance = row_distance + filter.space_rate * dx * dx;
#pragma unroll
          for (int i = 0; i < 4; ++i)
            means[i].add(ring[(k + i) % 4], ring[(k + i) % 4].squared_distance(centres[i], distance));
        }
      }
    }

    Quads<1> patch{left + x, top + y, 0, {}};
#pragma unroll
    for (int i = 0; i < 4; ++i) patch.pixels[0][i] = means[i].result(filter.colour_scale);
    out.write(patch);
  }

  static SetUp<BilateralTile> set_up(const Bilateral& filter, const Job& job) {
    const int padded = side + 2 * filter.radius;
    return {{filter}, {job.grid(side, side), {threads}, (padded + 1) * padded * int{sizeof(Scaled<Count>)}}};
  }
};

}  // namespace tt::cuda::bilateral
