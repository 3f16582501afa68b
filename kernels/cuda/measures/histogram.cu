// `CountValues`. A block keeps 32 columns of counters in shared memory, a bank each, and column j counts lane j % 4.
// At step i, thread t of a warp counts in column t ^ i, so no two threads ever meet in a bank, whatever the picture.
#include <cuda/atomic>

#include "kernels/cuda/select.cuh"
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

  __device__ Share(const auto& image, Region region, int first_tile) {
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
struct CountInColumns {
  static constexpr int threads = 32 * warps;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return Run == 4 ? 2 : 1; }
  CountValues measure;

  TT_DEVICE void operator()(const auto& in, const auto& out, const Dispatch& dispatch) const {
    constexpr unsigned long unlike_pixels = 0xFFC5A7E1'00000000;  // The pool may have lent this memory to an image.
    const unsigned long ticket = unlike_pixels ^ dispatch.serial;
    auto* const total = out.template row<CountValues::Sum>(0);
    Share<Run> next(in, measure.region, blockIdx.x);  // Loads run a turn ahead of counting.

    __shared__ Counters counters;
    const ::cuda::atomic_ref<unsigned long, ::cuda::thread_scope_device> cleared_for(total->cleared_for);
    const int bin = threadIdx.y * 8 + threadIdx.x / 4;
    const int lane = threadIdx.x % 4;
    const bool leader = bin == 0 && lane == 0;
    for (int i = threadIdx.y; i < Bins::count; i += warps) counters[i][threadIdx.x] = 0;
    if (blockIdx.x == 0) total->counts[bin][lane] = 0;
    const Bins bins = Run == 4 ? Bins{} : measure.bins(in.lanes, in[Input{0}].view);
    __syncthreads();
    if (blockIdx.x == 0 && leader) {
      total->bins = bins;
      cleared_for.store(ticket, ::cuda::memory_order_release);
    }

    const int tiles = divide_up(measure.region.width, 32 * Run) * divide_up(measure.region.height, warps);
    for (int tile = blockIdx.x; tile < tiles;) {
      const Share<Run> share = next;
      tile += share.batch * gridDim.x;
      next = {in, measure.region, tile};
#pragma unroll
      for (int i = 0; i < share.batch; ++i) {
        if (!share.inside[i]) continue;
        if constexpr (Run == 4) {
          count(counters, share.runs[i]);
        } else {
          count(counters, in.interpret(share.runs[i]), bins);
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
    if (sum > 0) atomicAdd(&total->counts[bin][lane], sum);
  }
};

template <int Run>
bool add_count(LaunchList& list, const Pass& pass) {
  const CountInColumns<Run> algorithm{*pass.as<CountValues>()};
  // Blocks wait for the first one, so there are no more than the GPU runs at once. Only these hold 2048 threads.
  const int capability = list.target.capability;
  const int resident = capability == 80 || capability == 90 || capability == 100 ? algorithm.min_blocks(true) : 1;
  return append(list, precompiled_launch<AnyReaders, SumWriter>(
                          pass, SetUp<std::remove_const_t<decltype(algorithm)>>{
                                    algorithm, {{resident * list.target.multiprocessors}, {32, warps}}}));
}

}  // namespace

bool select_histogram(LaunchList& list, const Pass& pass) {
  const CountValues* const measure = pass.as<CountValues>();
  if (measure == nullptr) return false;
  const bool quads = reads_rgba8(list, pass) && measure->spans_unit && !measure->has_reduction &&
                     !measure->logarithmic && measure->region.x % 4 == 0 && measure->region.width % 4 == 0;
  return quads ? add_count<4>(list, pass) : add_count<1>(list, pass);
}

}  // namespace tt::cuda
