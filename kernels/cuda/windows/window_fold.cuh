// Box, dilate and erode for any format. The windows of neighbouring results differ only at their ends. So result i of a
// run of 8 combines three parts: the run's first 8 values from i on, the values common to all 8 windows, and i values
// beyond those.
#pragma once

#include "kernels/cuda/windows/sliding.cuh"
#include "kernels/filters/morphology/window_fold.hpp"

namespace tt::cuda::window_fold {

/// Up to this radius a single launch is cheaper, although its work grows with the radius.
constexpr int max_tile_radius = 32;

/// The most results per thread in the kernel for large radii. Longer segments read less, but leave fewer threads.
constexpr int max_segment = 128;

template <class Fold>
TT_DEVICE Rgba nothing() {
  return splat(is_same<Fold, Box> ? 0 : is_same<Fold, Dilate> ? -infinity() : infinity());
}

template <class Fold, class Fetch>
TT_DEVICE Rgba fold_range(Rgba folded, int first, int end, Fetch fetch) {
#pragma unroll 8
  for (int i = first; i < end; ++i) folded = Fold::combine(folded, fetch(i));
  return folded;
}

/// Computes a run of 8 results. `common` is the reduction of the values between the run's first 8 and index `window`.
template <class Fold, class Fetch>
TT_DEVICE void fold_run(Run& results, Rgba common, int window, Fetch fetch) {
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
  static constexpr const char* header = "kernels/cuda/windows/window_fold.cuh";
  int radius;

  template <class Fetch>
  TT_DEVICE void operator()(Run& results, Fetch fetch) const {
    const int window = 2 * radius + 1;
    if (window > run_length)
      return fold_run<Fold>(results, fold_range<Fold>(nothing<Fold>(), run_length, window, fetch), window, fetch);
#pragma unroll
    for (Rgba& result : results) result = nothing<Fold>();
    slide(window, fetch, [&](int i, int, Rgba value) { results[i] = Fold::combine(results[i], value); });
#pragma unroll
    for (Rgba& result : results) result = Fold::finish(result, window);
  }

  static FoldLine of(const Fold& fold) { return {fold.radius}; }
};

/// The kernel for large radii, which applies the idea of `fold_run` one level up: a thread takes a segment of several
/// runs, and builds the part that each run's windows have in common from the reductions of whole runs.
template <class Fold, bool Vertical>
struct FoldSegments {
  static constexpr const char* header = "kernels/cuda/windows/window_fold.cuh";
  static constexpr int threads = 128;
  int radius;
  int segment;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const ImageDesc& desc = in.view.desc;
    const int line = blockIdx.x * blockDim.x + threadIdx.x;
    const int start = blockIdx.y * segment;
    if (line >= (Vertical ? desc.width : desc.height)) return;
    const int window = 2 * radius + 1;
    const int runs = segment / run_length;
    // For each run, the reduction from the end of its first 8 values to the end of the segment's first window.
    Rgba after[max_segment / run_length];
    Rgba grown = nothing<Fold>();  // The reduction of the values beyond that first window so far.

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
      out.write(patch);
    }
  }

  static SetUp<FoldSegments> set_up(const Fold& fold, const Job& job) {
    const int segment = lesser(2 * fold.radius / run_length * run_length, max_segment);
    const Extent along_rows{divide_up(job.out.height, threads), divide_up(job.out.width, segment)};
    return {{fold.radius, segment}, {Vertical ? job.grid(threads, segment) : along_rows, {threads}}};
  }
};

}  // namespace tt::cuda::window_fold
