// Box, dilate and erode of any format. The windows of neighbouring results differ only at their ends, so result i of a
// run is: the end of the run's start from i on, what all have in common, and i values beyond that.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/windows/sliding.cuh"

namespace tt::cuda {
namespace {

/// Up to here one launch is cheaper, although its work grows with the radius.
constexpr int max_tile_radius = 32;

/// Results for each thread of the kernel for large radii. Longer segments read less, and leave fewer threads.
constexpr int max_segment = 128;

template <class Fold>
__device__ __forceinline__ Rgba nothing() {
  return splat(std::is_same_v<Fold, Box> ? 0 : std::is_same_v<Fold, Dilate> ? -INFINITY : INFINITY);
}

template <class Fold, class Fetch>
__device__ __forceinline__ Rgba fold_range(Rgba folded, int first, int end, Fetch fetch) {
#pragma unroll 8
  for (int i = first; i < end; ++i) folded = Fold::combine(folded, fetch(i));
  return folded;
}

/// `common` folds what lies between the run's first 8 values and `window`.
template <class Fold, class Fetch>
__device__ __forceinline__ void fold_run(Run& results, Rgba common, int window, Fetch fetch) {
#pragma unroll
  for (int i = run_length - 1; i >= 0; --i) results[i] = common = Fold::combine(common, fetch(i));
  Rgba beyond = fetch(window);
#pragma unroll
  for (int i = 1; i < run_length; ++i) {
    results[i] = Fold::combine(results[i], beyond);
    if (i + 1 < run_length) beyond = Fold::combine(beyond, fetch(window + i));
  }
#pragma unroll
  for (Rgba& result : results) result = Fold::finish(result, window);
}

template <class Fold>
struct FoldLine {
  int radius;

  template <class Fetch>
  __device__ __forceinline__ void operator()(Run& results, Fetch fetch) const {
    const int window = 2 * radius + 1;
    if (window > run_length)
      return fold_run<Fold>(results, fold_range<Fold>(nothing<Fold>(), run_length, window, fetch), window, fetch);
#pragma unroll
    for (Rgba& result : results) result = nothing<Fold>();
    slide(window, fetch, [&](int i, int, Rgba value) { results[i] = Fold::combine(results[i], value); });
#pragma unroll
    for (Rgba& result : results) result = Fold::finish(result, window);
  }
};

/// The same again one level up: a thread takes a segment of runs, and folds what they have in common from whole runs.
template <class Fold, bool Vertical>
__global__ void __launch_bounds__(128)
    fold_segments(int radius, int segment, const __grid_constant__ Reader in, const __grid_constant__ Writer out) {
  const ImageDesc& desc = in.view.desc;
  const int line = blockIdx.x * blockDim.x + threadIdx.x;
  const int start = blockIdx.y * segment;
  if (line >= (Vertical ? desc.width : desc.height)) return;
  const int window = 2 * radius + 1;
  const int runs = segment / run_length;
  Rgba after[max_segment / run_length];  // What follows each run's first 8 values, up to the first window's end.
  Rgba grown = nothing<Fold>();          // What the windows have gained beyond that.

#pragma unroll 1
  for (int run = 0; run < runs && start + run * run_length < (Vertical ? desc.height : desc.width); ++run) {
    const int first = run * run_length;
    Run results;
    with_line<Vertical>(in, Vertical ? line : start - radius, Vertical ? start - radius : line, segment + window,
                        results, [&](auto fetch) {
                          if (run == 0) {
                            after[runs - 1] = fold_range<Fold>(nothing<Fold>(), segment, window, fetch);
                            for (int i = runs - 1; i > 0; --i)
                              after[i - 1] = fold_range<Fold>(after[i], i * run_length, (i + 1) * run_length, fetch);
                          }
                          fold_run<Fold>(results, Fold::combine(after[run], grown), window,
                                         [&](int i) { return fetch(first + i); });
                          grown = fold_range<Fold>(grown, first + window, first + window + run_length, fetch);
                        });
    Patch<Vertical ? run_length : 1, Vertical ? 1 : run_length> patch{
        Vertical ? line : start + first, Vertical ? start + first : line, 1, {}};
#pragma unroll
    for (int i = 0; i < run_length; ++i) patch.pixels[Vertical ? i : 0][Vertical ? 0 : i] = results[i];
    if constexpr (Vertical) {
      write(out, patch);
    } else {
      with_texel_type(out.view.desc.format,
                      [&]<class Stored>(Stored) { store<Stored>(out, patch); });  // Steps come last.
    }
  }
}

template <class Fold>
void run(const Launch& launch) {
  const int radius = launch.as<Fold>()->radius;
  if (radius <= max_tile_radius) return start_separable_tile<256>(launch, FoldLine<Fold>{radius});

  // Picked values fit their own type, and 16 bits are ample for a mean of 8.
  const ImageDesc& desc = launch.source().view.desc;
  const bool bytes = desc.format.sample == Sample::u8 && !launch.source().premultiply;
  const Sample between = !std::is_same_v<Fold, Box> ? desc.format.sample : bytes ? Sample::u16 : Sample::f32;
  const int segment = lesser(2 * radius / run_length * run_length, max_segment);
  const auto run_axis = [&](const Launch& half, bool vertical) {
    const dim3 grid(divide_up(vertical ? desc.width : desc.height, 128),
                    divide_up(vertical ? desc.height : desc.width, segment));
    start(half, vertical ? fold_segments<Fold, true> : fold_segments<Fold, false>, {grid, 128}, radius, segment,
          half.source(), half.out);
  };
  run_each_axis(launch, run_axis, between);
}

}  // namespace

const TunedKernel box_floats{is<Box>, run<Box>};
const TunedKernel dilate_floats{is<Dilate>, run<Dilate>};
const TunedKernel erode_floats{is<Erode>, run<Erode>};

}  // namespace tt::cuda
