// `CountValues`. A block keeps 32 columns of counters in shared memory, a bank each, and column j counts lane j % 4.
// At step i, thread t of a warp counts in column t ^ i, so no two threads ever meet in a bank, whatever the picture.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixels.cuh"
#include "kernels/measures/histogram.hpp"

namespace tt::cuda {
namespace {

constexpr int warps = 32;  // A thread for each bin of each lane.
constexpr int blocks_per_processor = 2;

using Counters = unsigned[Bins::count][32];

/// A stored byte is its own bin.
__device__ void count_quad(Counters& counters, const Reader& in, int x, int y) {
  const auto quad = load_word<uint4>(in.view, 4 * x, y);
#pragma unroll
  for (int step = 0; step < 16; ++step) {
    const unsigned column = threadIdx.x ^ step % 4;
    atomicAdd(&counters[__byte_perm(word_of(quad, step / 4), 0, 0x4440 + column % 4)][column], 1);
  }
}

__device__ void count_pixel(Counters& counters, Bins bins, const Reader& in, int x, int y) {
  const Rgba pixel = in.interpret(in.stored(x, y));
#pragma unroll
  for (int step = 0; step < 4; ++step) {
    const unsigned column = threadIdx.x ^ step;
    if (const float value = lane_of(pixel, column % 4); is_finite(value))
      atomicAdd(&counters[bins.of(value)][column], 1);
  }
}

/// `out` has been cleared. A thread reads `Run` pixels at a time.
template <int Run>
__global__ void __launch_bounds__(32 * warps)
    count_values(const CountValues count, const __grid_constant__ Readers in, CountValues::Sum* out) {
  __shared__ Counters counters;
  for (int bin = threadIdx.y; bin < Bins::count; bin += warps) counters[bin][threadIdx.x] = 0;
  const Bins bins = count.bins(in);
  __syncthreads();

  const Region region = count.region;
  const int across = divide_up(region.width, 32 * Run);
  for (int tile = blockIdx.x; tile < across * divide_up(region.height, warps); tile += gridDim.x) {
    const int x = (tile % across * 32 + threadIdx.x) * Run;
    const int y = tile / across * warps + threadIdx.y;
    if (x >= region.width || y >= region.height) continue;
    if constexpr (Run == 4) {
      count_quad(counters, in.readers[0], region.x + x, region.y + y);
    } else {
      count_pixel(counters, bins, in.readers[0], region.x + x, region.y + y);
    }
  }
  __syncthreads();

  const int bin = threadIdx.y * 8 + threadIdx.x / 4;
  const int lane = threadIdx.x % 4;
  unsigned sum = 0;
#pragma unroll
  for (int group = 0; group < 8; ++group) sum += counters[bin][(group + bin) % 8 * 4 + lane];
  if (sum > 0) atomicAdd(&out->counts[bin][lane], sum);
  if (blockIdx.x == 0 && bin == 0 && lane == 0) out->bins = bins;
}

void run(const Launch& launch) {
  const CountValues& count = *launch.as<CountValues>();
  auto* const out = launch.out.view.row<CountValues::Sum>(0);
  check(cudaMemsetAsync(out, 0, sizeof(*out), launch.backend->stream()), "clear a histogram");
  const bool quads = is_rgba8(launch.source()) && count.spans_unit && !count.has_tally && !count.logarithmic &&
                     count.region.x % 4 == 0 && count.region.width % 4 == 0;
  const dim3 grid(blocks_per_processor * device_attribute(cudaDevAttrMultiProcessorCount));
  start(launch, quads ? count_values<4> : count_values<1>, {grid, {32, warps}}, count, launch.in, out);
}

}  // namespace

const TunedKernel value_counts{is<CountValues>, run, true};

}  // namespace tt::cuda
