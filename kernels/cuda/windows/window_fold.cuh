// Box, dilate and erode for any format. The windows of neighbouring results differ only at their ends. So result i of a
// run of 8 combines three parts: the run's first 8 values from i on, the values common to all 8 windows, and i values
// beyond those.
#pragma once

#include "kernels/cuda/windows/sliding.cuh"
#include "kernels/filters/morphology/window_fold.hpp"

namespace tt::cuda::window_fold {

/// From this radius, the single launch reads less by segments than by runs.
constexpr int min_segment_radius = 12;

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
/// `fetch_first` reads those first 8. Returns the reduction of the 7 values from that index on.
template <class Fold>
TT_DEVICE Rgba fold_run(Run& results, Rgba common, int window, auto fetch_first, auto fetch) {
#pragma unroll
  for (int i = run_length - 1; i >= 0; --i) results[i] = common = Fold::combine(common, fetch_first(i));
  Rgba beyond = fetch(window);
#pragma unroll
  for (int i = 1; i < run_length; ++i) {
    results[i] = Fold::combine(results[i], beyond);
    if (i + 1 < run_length) beyond = Fold::combine(beyond, fetch(window + i));
  }
#pragma unroll
  for (Rgba& result : results) result = Fold::finish(result, window);
  return beyond;
}

/// Applies the idea of `fold_run` one level up. A segment is several runs, no longer than a window. The part that each
/// run's windows have in common is built from the reductions of whole runs, so a result costs about three fetches.
template <class Fold, int MostRuns>
struct Segment {
  /// For each run, the reduction from the end of its first 8 values to the end of the segment's first window.
  Rgba after[MostRuns];
  Rgba grown;  ///< The reduction of the values beyond that first window so far.

  static int runs_for(int radius) { return lesser(2 * radius / run_length, MostRuns); }

  /// Computes the results of one run. It must be called for each `run` in order.
  template <class Fetch>
  TT_DEVICE void next(Run& results, int run, int runs, int window, Fetch fetch) {
    if (run == 0) {
      grown = nothing<Fold>();
      after[runs - 1] = fold_range<Fold>(nothing<Fold>(), runs * run_length, window, fetch);
      for (int i = runs - 1; i > 0; --i)
        after[i - 1] = fold_range<Fold>(after[i], i * run_length, (i + 1) * run_length, fetch);
    }
    const auto of_run = [&](int i) { return fetch(run * run_length + i); };
    const Rgba last = of_run(window + run_length - 1);
    const Rgba beyond = fold_run<Fold>(results, Fold::combine(after[run], grown), window, of_run, of_run);
    grown = Fold::combine(grown, Fold::combine(beyond, last));
  }
};

template <class Fold>
struct FoldLine {
  static constexpr const char* header = "kernels/cuda/windows/window_fold.cuh";
  int radius;

  template <class Fetch>
  TT_DEVICE void operator()(Run& results, Fetch fetch) const {
    const int window = 2 * radius + 1;
    if (window > run_length) {
      fold_run<Fold>(results, fold_range<Fold>(nothing<Fold>(), run_length, window, fetch), window, fetch, fetch);
      return;
    }
#pragma unroll
    for (Rgba& result : results) result = nothing<Fold>();
    slide(window, fetch, [&](int i, int, Rgba value) { results[i] = Fold::combine(results[i], value); });
#pragma unroll
    for (Rgba& result : results) result = Fold::finish(result, window);
  }

  static FoldLine of(const Fold& fold) { return {fold.radius}; }
};

/// A `SeparableTile` for wide windows. A thread takes its column as one segment. Along the rows, the part that a run's
/// windows have in common is built from the reductions of whole runs, which the threads share.
template <class Fold>
struct FoldTile {
  static constexpr const char* header = "kernels/cuda/windows/window_fold.cuh";
  static constexpr int threads = 256;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return 2; }
  using Column = Segment<Fold, 8>;
  int radius;
  int runs;

  TT_HD int tile_width() const { return (threads - 2 * radius) / run_length * run_length; }
  TT_HD int tile_height() const { return runs * run_length; }

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    __shared__ Rgba tile[run_length][threads + 1];  // The odd pitch puts the 8 rows in different banks.
    __shared__ Rgba of_runs[threads];
    const int window = 2 * radius + 1;
    const int left = blockIdx.x * tile_width();
    const int top = blockIdx.y * tile_height();
    const int row = threadIdx.x % run_length;
    const int first = threadIdx.x - row;
    const auto in_row = [&](int i) { return tile[row][first + i]; };
    Column column;
#pragma unroll 1
    for (int run = 0; run < runs && top + run * run_length < in.view.desc.height; ++run) {
      Run results;
      with_line<true>(in, left - radius + threadIdx.x, top - radius, tile_height() + window, results,
                      [&](auto fetch) { column.next(results, run, runs, window, fetch); });
      __syncthreads();
#pragma unroll
      for (int i = 0; i < run_length; ++i) tile[i][threadIdx.x] = results[i];
      __syncthreads();

#pragma unroll
      for (int i = 0; i < run_length; ++i) results[i] = in_row(i);
      Rgba whole = results[0];
#pragma unroll
      for (int i = 1; i < run_length; ++i) whole = Fold::combine(whole, results[i]);
      of_runs[threadIdx.x] = whole;
      __syncthreads();

      if (first >= tile_width() || left + first >= in.view.desc.width) continue;
      const int whole_runs = window / run_length;
      Rgba common = fold_range<Fold>(nothing<Fold>(), whole_runs * run_length, window, in_row);
      common = fold_range<Fold>(common, 1, whole_runs, [&](int i) { return of_runs[threadIdx.x + i * run_length]; });
      Patch<1, run_length> patch{left + first, top + run * run_length + row, 0, {}};
      fold_run<Fold>(patch.pixels[0], common, window, [&](int i) { return results[i]; }, in_row);
      out.write(patch);
    }
  }

  static SetUp<FoldTile> set_up(const Fold& fold, const Job& job) {
    const FoldTile tile{fold.radius, Column::runs_for(fold.radius)};
    return {tile, {job.grid(tile.tile_width(), tile.tile_height()), {threads}}};
  }
};

/// The kernel for large radii, in which a thread takes one segment of a row or a column.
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
    Segment<Fold, max_segment / run_length> state;

#pragma unroll 1
    for (int run = 0; run < runs && start + run * run_length < (Vertical ? desc.height : desc.width); ++run) {
      const int first = run * run_length;
      Run results;
      with_line<Vertical>(in, Vertical ? line : start - radius, Vertical ? start - radius : line, segment + window,
                          results, [&](auto fetch) { state.next(results, run, runs, window, fetch); });
      Patch<Vertical ? run_length : 1, Vertical ? 1 : run_length> patch{
          Vertical ? line : start + first, Vertical ? start + first : line, 1, {}};
#pragma unroll
      for (int i = 0; i < run_length; ++i) patch.pixels[Vertical ? i : 0][Vertical ? 0 : i] = results[i];
      out.write(patch);
    }
  }

  static SetUp<FoldSegments> set_up(const Fold& fold, const Job& job) {
    const int segment = run_length * Segment<Fold, max_segment / run_length>::runs_for(fold.radius);
    const Extent along_rows{divide_up(job.out.height, threads), divide_up(job.out.width, segment)};
    return {{fold.radius, segment}, {Vertical ? job.grid(threads, segment) : along_rows, {threads}}};
  }
};

}  // namespace tt::cuda::window_fold
