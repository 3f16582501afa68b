// Reductions in two launches: each block sums its share of the region, and one block merges theirs. There are no
// atomics, so a figure is the same from run to run.
#include "kernels/cuda/select.cuh"
#include "kernels/measures/differences.hpp"
#include "kernels/measures/ssim.hpp"

namespace tt::cuda {
namespace {

constexpr int warps = 8;        // A block is 32 by 8 pixels, which suits the texture cache.
constexpr int batch = 3;        // Fetches that a thread has under way.
constexpr int run_pixels = 64;  // A run ends with the first row that takes it this far.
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
struct SumPixels {
  static constexpr int threads = 32 * warps;
  Reduction reduction;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const Region region = reduction.region;
    const int right = region.x + region.width;
    const int step = gridDim.x * 32;
    auto sum = Reduction::start(in(region.x, region.y));
    typename Reduction::Run run;
    int in_run = 0;
    for (int y = region.y + blockIdx.y * warps + threadIdx.y; y < region.y + region.height; y += gridDim.y * warps) {
      if (in_run >= run_pixels) Reduction::end_run(sum, run), run = {}, in_run = 0;
      for (int first = region.x + blockIdx.x * 32 + threadIdx.x; first < right; first += batch * step) {
        Rgba pixels[batch][2]{};
#pragma unroll
        for (int i = 0; i < batch; ++i) {  // The textures clamp what overhangs.
          pixels[i][0] = in.stored(first + i * step, y);
          if (Reduction::reads_other) pixels[i][1] = in[Input{0}].stored(first + i * step, y);
        }
#pragma unroll
        for (int i = 0; i < batch; ++i) {
          const int x = first + i * step;
          const Rgba own = in.interpret(pixels[i][0]);
          const Rgba other = in[Input{0}].interpret(pixels[i][1]);
          const unsigned index = y * in.view.desc.width + x;
          if (x < right && !reduction.add_to_run(sum, run, own, other, index)) reduction.add(sum, own, other, index);
        }
        in_run += batch;
      }
    }
    Reduction::end_run(sum, run);
    store_total<Reduction>(sum, out.view, blockIdx.y * gridDim.x + blockIdx.x);
  }
};

template <class Reduction>
struct MergeParts {
  static constexpr int threads = 32 * warps;
  Reduction reduction;
  int parts;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    auto sum = Reduction::start(in(reduction.region.x, reduction.region.y));
    for (int row = threadIdx.y * 32 + threadIdx.x; row < parts; row += 32 * warps)
      Reduction::merge(sum, *in[Input{0}].template row<typename Reduction::Sum>(row));
    store_total<Reduction>(sum, out.view, 0);
  }
};

/// The textures clamp by themselves.
struct MakeSsimMoments {
  static constexpr int threads = 32 * warps;
  SsimMoments moments;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const int x = blockIdx.x * 32 + threadIdx.x;
    const int y = blockIdx.y * warps + threadIdx.y;
    if (x >= out.view.desc.width || y >= out.view.desc.height) return;
    const auto column = [&](int k) { return in.stored(x, y + k); };
    const auto row = [&](int k) {
      return moments.of(in.interpret(in.stored(x + k, y)), in[Input{0}].interpret(in[Input{0}].stored(x + k, y)));
    };
    store_value(out.view, x * sizeof(Rgba), y, moments.vertical ? moments.along(column) : moments.along(row));
  }
};

template <class Algorithm>
bool add_measure(LaunchList& list, const Pass& pass, const Algorithm& algorithm, Extent grid) {
  return append(list,
                precompiled_launch<AnyReaders, SumWriter>(pass, SetUp<Algorithm>{algorithm, {grid, {32, warps}}}));
}

template <class Reduction>
bool add_if(LaunchList& list, const Pass& pass) {
  const Reduction* const reduction = pass.as<Reduction>();
  if (reduction == nullptr) return false;
  const Extent grid{lesser(divide_up(reduction->region.width, 32), most_blocks_across),
                    lesser(divide_up(reduction->region.height, warps), most_blocks_down)};
  // The scratch has one size, so that dragging a region allocates nothing.
  const ImageDesc sum = list.desc(pass.output);
  const int parts = list.add_scratch(sum.with_size(sum.width, most_blocks_across * most_blocks_down));
  Pass merging = pass;
  merging.inputs = {pass.inputs[0], parts};
  merging.cost = 0;
  add_measure(list, pass.writing(parts), SumPixels<Reduction>{*reduction}, grid);
  return add_measure(list, merging, MergeParts<Reduction>{*reduction, grid.x * grid.y}, {});
}

}  // namespace

bool select_reduction(LaunchList& list, const Pass& pass) {
  if (const SsimMoments* const moments = pass.as<SsimMoments>())
    return add_measure(list, pass, MakeSsimMoments{*moments}, job_of(list, pass).grid(32, warps));
  return add_if<ValueReduction>(list, pass) || add_if<DifferenceReduction>(list, pass) ||
         add_if<SsimReduction>(list, pass);
}

}  // namespace tt::cuda
