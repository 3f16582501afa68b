// `CountTones`: a block counts one band in shared memory.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {
namespace {

constexpr int warps = 32;

__global__ void __launch_bounds__(32 * warps)
    count_tones(const CountTones count, const __grid_constant__ Reader in, const ImageView out) {
  __shared__ unsigned counts[4][ToneTiles::bins];
  const int thread = threadIdx.y * 32 + threadIdx.x;
  counts[thread / ToneTiles::bins][thread % ToneTiles::bins] = 0;
  __syncthreads();

  const CountTones::Band band = count.band(blockIdx.x);
  const int lanes = count.tiles.by_luma || in.lanes <= Lanes::gray_alpha ? 1 : 4;  // The curves of no others are read.
  const int width = count.tiles.width;
#pragma unroll 4
  for (int i = thread; i < width * (band.bottom - band.top); i += 32 * warps) {
    const Rgba tones = count.tiles.tones(in(band.left + i % width, band.top + i / width));
    for (int lane = 0; lane < lanes; ++lane) {
      if (!isnan(lane_of(tones, lane))) atomicAdd(&counts[lane][from_float<unsigned char>(lane_of(tones, lane))], 1);
    }
  }
  __syncthreads();
  const auto count_of = [&](int lane) { return static_cast<float>(counts[lane][thread]); };
  if (thread < ToneTiles::bins) store_value(out, thread * sizeof(Rgba), blockIdx.x, each(Rgba{0, 1, 2, 3}, count_of));
}

void run(const Launch& launch) {
  start(launch, count_tones, {dim3(launch.out.view.desc.height), {32, warps}}, *launch.as<CountTones>(),
        launch.source(), launch.out.view);
}

}  // namespace

const TunedKernel tone_counts{is<CountTones>, run, true};

}  // namespace tt::cuda
