// `Nlm`, one offset at a time. A thread has 8 results of a column. It sums squared differences down its column in
// registers, and its warp sums them across by shuffles, so a patch costs a few additions whatever its size. The warp's
// outer threads only help.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/rank/networks.cuh"
#include "kernels/cuda/windows/scaled.cuh"

namespace tt::cuda {
namespace {

constexpr int rows = 8;
constexpr int max_warps = 4;

/// The sum over the threads within `Radius` of this one.
template <int Radius>
__device__ __forceinline__ float sum_across(float value) {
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
__global__ void __launch_bounds__(32 * max_warps)
    nlm(const __grid_constant__ Nlm filter, const __grid_constant__ Reader in, const __grid_constant__ Writer out,
        int first_block) {
  extern __shared__ Rgba memory[];
  auto* const tile = reinterpret_cast<Scaled<Count>*>(memory);
  constexpr int tall = rows + 2 * Radius;
  const int search = filter.search;
  const int pitch = 32 + 2 * search;
  const int left = blockIdx.x * (32 - 2 * Radius) - Radius;
  const int top = (first_block + blockIdx.y) * rows * blockDim.y;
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
    write(out, patch);
#pragma unroll
    for (int i = 0; i + 1 < rows; ++i) means[i] = means[i + 1];
  }
}

template <int Count>
auto kernel_for(int patch) {
  constexpr decltype(&nlm<0, Count>) kernels[Nlm::max_patch + 1]{nlm<0, Count>, nlm<1, Count>, nlm<2, Count>,
                                                                 nlm<3, Count>, nlm<4, Count>, nlm<5, Count>};
  return kernels[patch];
}

void run(const Launch& launch) {
  const Nlm& filter = *launch.as<Nlm>();
  const bool gray = launch.out.first_lanes == Lanes::gray;
  const auto bytes_for = [&](int warps) {
    return (32 + 2 * filter.search) * (rows * warps + 2 * (filter.patch + filter.search)) * (gray ? 4 : 16);
  };
  int warps = max_warps;
  while (bytes_for(warps) > max_shared_bytes) --warps;
  start_in_bands(launch, gray ? kernel_for<1>(filter.patch) : kernel_for<4>(filter.patch),
                 {grid_for(launch, 32 - 2 * filter.patch, rows * warps), dim3(32, warps), bytes_for(warps)}, filter,
                 launch.source(), launch.out);
}

}  // namespace

const TunedKernel nlm_tiles{is<Nlm>, run};

}  // namespace tt::cuda
