// The 3x3 median and small dilations and erosions of RGBA8, which never leave registers or integers.
//
// A pixel is two 16-bit lanes, and a comparison of lanes is decided by their high bytes. So the pixel as it is gives
// two channels, and shifted by a byte the other two.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/rank/networks.cuh"
#include "kernels/cuda/windows/byte_window.cuh"

namespace tt::cuda {
namespace {

template <class Filter, int Radius, int Rows>
__device__ __forceinline__ void pick(const unsigned (&window)[Rows + 2 * Radius][4 + 2 * Radius],
                                     unsigned (&results)[Rows][4]) {
  if constexpr (std::is_same_v<Filter, Median>) {
    medians_3x3<4, Rows>(window, results);
  } else {
    const auto extreme = [](unsigned a, unsigned b) {
      return std::is_same_v<Filter, Dilate> ? high_of(a, b) : low_of(a, b);
    };
    unsigned across[Rows + 2 * Radius][4];
#pragma unroll
    for (int y = 0; y < Rows + 2 * Radius; ++y) fold_windows<2 * Radius + 1>(window[y], across[y], extreme);
#pragma unroll
    for (int x = 0; x < 4; ++x) {
      unsigned column[Rows + 2 * Radius];
      unsigned down[Rows];
#pragma unroll
      for (int y = 0; y < Rows + 2 * Radius; ++y) column[y] = across[y][x];
      fold_windows<2 * Radius + 1>(column, down, extreme);
#pragma unroll
      for (int y = 0; y < Rows; ++y) results[y][x] = down[y];
    }
  }
}

template <class Filter, int Radius, int Rows>
__global__ void __launch_bounds__(128)
    pick_bytes(const __grid_constant__ Reader in, const ImageView out, unsigned alpha) {
  const int x = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
  const int y = Rows * (blockIdx.y * blockDim.y + threadIdx.y);
  unsigned window[Rows + 2 * Radius][4 + 2 * Radius];
  load_byte_window<Radius>(in, x, y, window);

  unsigned odd[Rows][4];
  unsigned even[Rows][4];
  pick<Filter, Radius>(window, odd);
#pragma unroll
  for (auto& row : window) {
#pragma unroll
    for (unsigned& pixel : row) pixel <<= 8;
  }
  pick<Filter, Radius>(window, even);

#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    if (y + row >= out.desc.height) break;
    unsigned quad[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) quad[i] = __byte_perm(even[row][i], odd[row][i], 0x7351) | alpha;
    store_run(out, x, y + row, quad);
  }
}

/// Picked bytes lose nothing in an RGBA8 image, so steps can follow in a launch of their own.
template <class Filter, int Radius, int Rows>
void run(const Launch& launch) {
  const Lanes lanes = launch.out.first_lanes;
  const auto scratch = is_plain(launch.out) ? nullptr : launch.backend->acquire(launch.source().view.desc);
  const dim3 block = byte_window_block;
  start(launch, pick_bytes<Filter, Radius, Rows>, {grid_for(launch, 4 * block.x, Rows * block.y), block},
        launch.source(), scratch ? scratch->view : launch.out.view, lanes == Lanes::rgb ? 0xFF000000 : 0);
  if (!scratch) return;
  Launch steps = launch;
  steps.in.readers[0] = Reader{scratch->view, lanes};
  pointwise_quads.run(steps);
}

template <class Filter, int MaxRadius>
bool covers(const Launch& launch) {
  const Filter* const filter = launch.as<Filter>();
  return filter != nullptr && filter->radius >= 1 && filter->radius <= MaxRadius && is_rgba8(launch.source());
}

template <class Filter>
void run_extreme(const Launch& launch) {
  launch.as<Filter>()->radius == 1 ? run<Filter, 1, 2>(launch) : run<Filter, 2, 4>(launch);
}

}  // namespace

const TunedKernel median_bytes{covers<Median, 1>, run<Median, 1, 2>};
const TunedKernel dilate_bytes{covers<Dilate, 2>, run_extreme<Dilate>};
const TunedKernel erode_bytes{covers<Erode, 2>, run_extreme<Erode>};

}  // namespace tt::cuda
