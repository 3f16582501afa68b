// Non-local means (`Nlm`), one search offset at a time. A thread computes 8 results in a column. It sums squared
// differences vertically in registers, and its warp sums them horizontally by shuffles, so a patch costs a few
// additions whatever its size. The warp's outer threads only compute the halo.
#pragma once

#include "kernels/cuda/rank/networks.cuh"
#include "kernels/cuda/windows/scaled.cuh"
#include "kernels/filters/denoise/nlm.hpp"

namespace tt::cuda::nlm {

constexpr int rows = 8;
constexpr int max_warps = 4;

/// The sum over the threads within `Radius` of this one.
template <int Radius>
TT_DEVICE float sum_across(float value) {
  const auto both_sides = [](float v, int distance) {
    return __shfl_up_sync(whole_warp, v, distance) + __shfl_down_sync(whole_warp, v, distance);
  };
  if constexpr (Radius == 0) {
    return value;
  } else if constexpr (Radius % 2 == 1) {
    return value + both_sides(sum_across<Radius / 2>(value), Radius / 2 + 1);
  } else {
    return sum_across<Radius - 1>(value) + both_sides(value, Radius);
  }
}

template <int Radius, int Count>
struct NlmTile {
  static constexpr const char* header = "kernels/cuda/windows/nlm.cuh";
  static constexpr int threads = 32 * max_warps;
  Nlm filter;

  TT_DEVICE void operator()(const auto& in, const auto& out, const Dispatch& dispatch) const {
    extern __shared__ Rgba memory[];
    auto* const tile = reinterpret_cast<Scaled<Count>*>(memory);
    constexpr int tall = rows + 2 * Radius;
    const int search = filter.search;
    const int pitch = 32 + 2 * search;
    const int left = blockIdx.x * (32 - 2 * Radius) - Radius;
    const int top = (dispatch.first_block_row + blockIdx.y) * rows * blockDim.y;
    load_tile(in, left - search, top - Radius - search, pitch, rows * blockDim.y + 2 * (Radius + search),
              [&](int x, int y, Rgba c) { tile[y * pitch + x] = Scaled<Count>::of(c, filter.scale); });
    __syncthreads();

    const Scaled<Count>* const corner = tile + rows * threadIdx.y * pitch + threadIdx.x;
    Scaled<Count> own[tall];
    WeightedMean<Count> means[rows]{};
#pragma unroll
    for (int i = 0; i < tall; ++i) own[i] = corner[(search + i) * pitch + search];

#pragma unroll 1
    for (int dy = 0; dy <= 2 * search; ++dy) {
#pragma unroll 1
      for (int dx = 0; dx <= 2 * search; ++dx) {
        Scaled<Count> other[tall];
        float squares[tall];
        float down[rows];
#pragma unroll
        for (int i = 0; i < tall; ++i) {
          other[i] = corner[(dy + i) * pitch + dx];
          squares[i] = other[i].squared_distance(own[i], 0);
        }
        fold_windows<2 * Radius + 1>(squares, down, [](float a, float b) { return a + b; });
#pragma unroll
        for (int i = 0; i < rows; ++i) means[i].add(other[Radius + i], sum_across<Radius>(down[i]));
      }
    }

    const int lane = threadIdx.x;
    if (lane < Radius || lane >= 32 - Radius) return;
#pragma unroll 1
    for (int row = 0; row < rows; ++row) {  // One copy of the writer's code serves all rows.
      Patch<1, 1> patch{
          left + lane, top + rows * static_cast<int>(threadIdx.y) + row, 0, {{means[0].result(filter.scale)}}};
      out.write(patch);
#pragma unroll
      for (int i = 0; i + 1 < rows; ++i) means[i] = means[i + 1];
    }
  }

  static SetUp<NlmTile> set_up(const Nlm& filter, const Job& job) {
    const auto bytes_for = [&](int warps) {
      return (32 + 2 * filter.search) * (rows * warps + 2 * (Radius + filter.search)) * int{sizeof(Scaled<Count>)};
    };
    int warps = max_warps;
    while (bytes_for(warps) > max_shared_bytes) --warps;
    return {{filter}, {job.grid(32 - 2 * Radius, rows * warps), {32, warps}, bytes_for(warps)}};
  }
};

}  // namespace tt::cuda::nlm
