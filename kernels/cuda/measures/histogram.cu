// `CountValues`. A block keeps 32 columns of counters in shared memory, a bank each, and column j counts lane j % 4.
// At step i, thread t of a warp counts in column t ^ i, so no two threads ever meet in a bank, whatever the picture.
#include <cuda/atomic>

#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixels.cuh"
#include "kernels/measures/histogram.hpp"

namespace tt::cuda {
namespace {

constexpr int warps = 32;  // A thread for each bin of each lane.

using Counters = unsigned[Bins::count][32];

/// A stored byte is its own bin.
__device__ void count(Counters& counters, uint4 quad) {
#pragma unroll
  for (int step = 0; step < 16; ++step) {
    const unsigned column = threadIdx.x ^ step % 4;
    atomicAdd(&counters[__byte_perm(word_of(quad, step / 4), 0, 0x4440 + column % 4)][column], 1);
  }
}

__device__ void count(Counters& counters, Rgba pixel, Bins bins) {
#pragma unroll
  for (int step = 0; step < 4; ++step) {
    const unsigned column = threadIdx.x ^ step;
    if (const float value = lane_of(pixel, column % 4); is_finite(value))
      atomicAdd(&counters[bins.of(value)][column], 1);
  }
}

/// What a thread has of some tiles: `Run` pixels of each. A warp takes 4 runs of 8 rows, and a block 8 of those across.
template <int Run>
struct Share {
  static constexpr int batch = Run == 4 ? 1 : 2;
  std::conditional_t<Run == 4, uint4, Rgba> runs[batch];
  bool inside[batch];

  __device__ Share(const Reader& image, Region region, int first_tile) {
    const unsigned across = divide_up(region.width, 32 * Run);
#pragma unroll
    for (int i = 0; i < batch; ++i) {
      const unsigned tile = first_tile + i * gridDim.x;
      const int x = (tile % across * 32 + threadIdx.y % 8 * 4 + threadIdx.x % 4) * Run;
      const int y = tile / across * warps + threadIdx.y / 8 * 8 + threadIdx.x / 4;
      inside[i] = x < region.width && y < region.height;
      if (!inside[i]) continue;
      if constexpr (Run == 4) {
        runs[i] = load_word<uint4>(image.view, 4 * (region.x + x), region.y + y);
      } else {
        runs[i] = image.stored(region.x + x, region.y + y);
      }
    }
  }
};

/// A launch to clear `out` would add a tenth to the time. The first block does it, and then leaves this launch's own
/// `ticket` there, which the others look for before they add to it.
template <int Run>
__global__ void __launch_bounds__(32 * warps, Run == 4 ? 2 : 1)
    count_values(const CountValues measure, const __grid_constant__ Readers in, CountValues::Sum* out,
                 ContentId ticket) {
  const Reader& image = in.readers[0];
  Share<Run> next(image, measure.region, blockIdx.x);  // Loads run a turn ahead of counting.

  __shared__ Counters counters;
  const ::cuda::atomic_ref<ContentId, ::cuda::thread_scope_device> cleared_for(out->cleared_for);
  const int bin = threadIdx.y * 8 + threadIdx.x / 4;
  const int lane = threadIdx.x % 4;
  const bool leader = bin == 0 && lane == 0;
  for (int i = threadIdx.y; i < Bins::count; i += warps) counters[i][threadIdx.x] = 0;
  if (blockIdx.x == 0) out->counts[bin][lane] = 0;
  const Bins bins = Run == 4 ? Bins{} : measure.bins(in);
  __syncthreads();
  if (blockIdx.x == 0 && leader) {
    out->bins = bins;
    cleared_for.store(ticket, ::cuda::memory_order_release);
  }

  const int tiles = divide_up(measure.region.width, 32 * Run) * divide_up(measure.region.height, warps);
  for (int tile = blockIdx.x; tile < tiles;) {
    const Share<Run> share = next;
    tile += share.batch * gridDim.x;
    next = {image, measure.region, tile};
#pragma unroll
    for (int i = 0; i < share.batch; ++i) {
      if (!share.inside[i]) continue;
      if constexpr (Run == 4) {
        count(counters, share.runs[i]);
      } else {
        count(counters, image.interpret(share.runs[i]), bins);
      }
    }
  }
#if __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();  // See fetch.cu.
#endif
  while (leader && cleared_for.load(::cuda::memory_order_acquire) != ticket) continue;
  __syncthreads();

  unsigned sum = 0;
#pragma unroll
  for (int group = 0; group < 8; ++group) sum += counters[bin][(group + bin) % 8 * 4 + lane];
  if (sum > 0) atomicAdd(&out->counts[bin][lane], sum);
}

void run(const Launch& launch) {
  const CountValues& measure = *launch.as<CountValues>();
  const bool quads = is_rgba8(launch.source()) && measure.spans_unit && !measure.has_reduction &&
                     !measure.logarithmic && measure.region.x % 4 == 0 && measure.region.width % 4 == 0;
  const auto kernel = quads ? count_values<4> : count_values<1>;
  constexpr ContentId unlike_pixels = 0xFFC5A7E1'00000000;  // The pool may have lent this memory to an image.
  start(launch, kernel, {dim3(resident_blocks(kernel, 32 * warps)), {32, warps}}, measure, launch.in,
        launch.out.view.row<CountValues::Sum>(0), unlike_pixels ^ new_content_id());
}

}  // namespace

const TunedKernel value_counts{is<CountValues>, run, true};

}  // namespace tt::cuda
