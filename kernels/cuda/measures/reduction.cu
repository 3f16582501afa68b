// Reductions in two launches: each block sums its share of the region, and one block merges theirs. There are no
// atomics, so a figure is the same from run to run.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixels.cuh"
#include "kernels/measures/differences.hpp"
#include "kernels/measures/ssim.hpp"

namespace tt::cuda {
namespace {

constexpr int warps = 8;  // A block is 32 by 8 pixels, which suits the texture cache.
constexpr int batch = 3;  // Fetches that a thread has under way.
constexpr int most_blocks_across = 8;
constexpr int most_blocks_down = 128;

template <class Sum>
struct Words {
  unsigned at[sizeof(Sum) / sizeof(unsigned)];
};

/// Merges the sums of all the block's threads, and stores the total in a row of `out`.
template <class Reduction, class Sum>
__device__ void store_total(Sum sum, const ImageView& out, int row) {
  __shared__ Words<Sum> of_warps[warps];
  for (int distance = 16; distance > 0; distance /= 2) {
    auto words = bits_as<Words<Sum>>(sum);
#pragma unroll
    for (unsigned& word : words.at) word = __shfl_xor_sync(whole_warp, word, distance);
    Reduction::merge(sum, bits_as<Sum>(words));
  }
  if (threadIdx.x == 0) of_warps[threadIdx.y] = bits_as<Words<Sum>>(sum);
  __syncthreads();
  if (threadIdx.x != 0 || threadIdx.y != 0) return;
  for (int warp = 1; warp < warps; ++warp) Reduction::merge(sum, bits_as<Sum>(of_warps[warp]));
  *out.row<Sum>(row) = sum;
}

template <class Reduction>
__global__ void __launch_bounds__(32 * warps) sum_pixels(const Reduction reduction, const __grid_constant__ Reader own,
                                                         const __grid_constant__ Reader other, const ImageView parts) {
  const Region region = reduction.region;
  const int right = region.x + region.width;
  const int step = gridDim.x * 32;
  auto sum = Reduction::start(own(region.x, region.y));
  for (int y = region.y + blockIdx.y * warps + threadIdx.y; y < region.y + region.height; y += gridDim.y * warps) {
    for (int first = region.x + blockIdx.x * 32 + threadIdx.x; first < right; first += batch * step) {
      Rgba pixels[batch][2]{};
#pragma unroll
      for (int i = 0; i < batch; ++i) {  // The textures clamp what overhangs.
        pixels[i][0] = own.stored(first + i * step, y);
        if (Reduction::reads_other) pixels[i][1] = other.stored(first + i * step, y);
      }
#pragma unroll
      for (int i = 0; i < batch; ++i) {
        if (const int x = first + i * step; x < right)
          reduction.add(sum, own.interpret(pixels[i][0]), other.interpret(pixels[i][1]), y * own.view.desc.width + x);
      }
    }
  }
  store_total<Reduction>(sum, parts, blockIdx.y * gridDim.x + blockIdx.x);
}

template <class Reduction>
__global__ void __launch_bounds__(32 * warps) merge_parts(const Reduction reduction, const __grid_constant__ Reader own,
                                                          const ImageView parts, const ImageView out) {
  auto sum = Reduction::start(own(reduction.region.x, reduction.region.y));
  for (int row = threadIdx.y * 32 + threadIdx.x; row < parts.desc.height; row += 32 * warps)
    Reduction::merge(sum, *parts.row<typename Reduction::Sum>(row));
  store_total<Reduction>(sum, out, 0);
}

template <class Reduction>
void run_reduction(const Launch& launch) {
  const Reduction& reduction = *launch.as<Reduction>();
  const dim3 block(32, warps);
  const dim3 grid(lesser(divide_up(reduction.region.width, 32), most_blocks_across),
                  lesser(divide_up(reduction.region.height, warps), most_blocks_down));
  // The scratch has one size, so that dragging a region allocates nothing.
  const ImageDesc& out = launch.out.view.desc;
  const auto scratch = launch.backend->acquire(out.with_size(out.width, most_blocks_across * most_blocks_down));
  const ImageView parts = scratch->view.part(0, 0, out.width, grid.x * grid.y);
  start(launch, sum_pixels<Reduction>, {grid, block}, reduction, launch.source(), launch.in.readers[1], parts);
  start(launch, merge_parts<Reduction>, {dim3(1), block}, reduction, launch.source(), parts, launch.out.view);
}

/// The textures clamp by themselves.
__global__ void make_ssim_moments(const __grid_constant__ SsimMoments moments, const __grid_constant__ Reader own,
                                  const __grid_constant__ Reader other, const ImageView out) {
  const int x = blockIdx.x * 32 + threadIdx.x;
  const int y = blockIdx.y * warps + threadIdx.y;
  if (x >= out.desc.width || y >= out.desc.height) return;
  const auto column = [&](int k) { return own.stored(x, y + k); };
  const auto row = [&](int k) {
    return moments.of(own.interpret(own.stored(x + k, y)), other.interpret(other.stored(x + k, y)));
  };
  store_value(out, x * sizeof(Rgba), y, moments.vertical ? moments.along(column) : moments.along(row));
}

void run_ssim_moments(const Launch& launch) {
  start(launch, make_ssim_moments, {grid_for(launch, 32, warps), {32, warps}}, *launch.as<SsimMoments>(),
        launch.source(), launch.in.readers[1], launch.out.view);
}

}  // namespace

const TunedKernel value_reduction{is<ValueReduction>, run_reduction<ValueReduction>, true};
const TunedKernel difference_reduction{is<DifferenceReduction>, run_reduction<DifferenceReduction>, true};
const TunedKernel ssim_reduction{is<SsimReduction>, run_reduction<SsimReduction>, true};
const TunedKernel ssim_moments{is<SsimMoments>, run_ssim_moments, true};

}  // namespace tt::cuda
