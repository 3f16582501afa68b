// Connected-component labelling by union-find, in five launches over two scratch images.
//
// `parents` has an int for each pixel, with no padding. A parent is always an earlier pixel, so a root is the first
// pixel of its region. `ranks` holds, at each root, the number of roots in its row up to that point. The last column of
// `ranks` first holds each row's total, and later the prefix sum of those totals.
#pragma once

#include "kernels/cuda/pixels.cuh"
#include "kernels/filters/analysis/components.hpp"

namespace tt::cuda::components {

constexpr int background = -1;
constexpr int warps = 8;

struct Forest {
  int* parents;
  int width;

  __device__ bool has_pixel(int x, int y) const {
    return x >= 0 && x < width && y >= 0 && __ldcg(parents + y * width + x) != background;
  }

  /// Finds a node's root, halving the path. Other threads may be compressing or linking at the same time, but any
  /// parent that this reads or writes is still an ancestor.
  __device__ int root(int node) const {
    for (int parent = __ldcg(parents + node); parent != node;) {
      const int grandparent = __ldcg(parents + parent);
      if (grandparent != parent) atomicMin(parents + node, grandparent);
      node = parent;
      parent = grandparent;
    }
    return node;
  }

  __device__ void join(int a, int b) const {
    while ((a = root(a)) != (b = root(b))) {
      if (atomicCAS(parents + max(a, b), max(a, b), min(a, b)) == max(a, b)) return;
    }
  }
};

/// The base of the kernels in which a warp takes 32 pixels of a row.
struct InRuns {
  static constexpr const char* header = "kernels/cuda/whole_image/components.cuh";
  static constexpr int threads = 32 * warps;

  TT_DEVICE static int column() { return blockIdx.x * 32 + threadIdx.x; }
  TT_DEVICE static int row() { return blockIdx.y * warps + threadIdx.y; }
  static LaunchConfig config(const Job& job) { return {job.grid(32, warps), {32, warps}}; }
};

/// Sets each pixel's parent to the start of its horizontal run, within the warp's 32 pixels.
struct PlantRuns : InRuns {
  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const ImageDesc& desc = out.view.desc;
    const int x = column();
    const int y = row();
    const bool inside = x < desc.width && y < desc.height;
    const bool set = inside && !is_zero(in(x, y), in.lanes);
    const unsigned gaps_before = ~__ballot_sync(whole_warp, set) & ((1U << threadIdx.x) - 1);
    const int start = blockIdx.x * 32 + (32 - __clz(gaps_before));
    if (inside) out.template row<int>(0)[y * desc.width + x] = set ? y * desc.width + start : background;
  }

  static SetUp<PlantRuns> set_up(const Components& /*filter*/, const Job& job) { return {{}, config(job)}; }
};

/// Joins runs that touch. Each pair is joined once, at the first pixel where they touch.
struct JoinRuns : InRuns {
  bool diagonal;

  TT_DEVICE void operator()(const auto& /*in*/, const auto& out) const {
    const Forest forest{out.template row<int>(0), out.view.desc.width};
    const int x = column();
    const int y = row();
    if (y >= out.view.desc.height || !forest.has_pixel(x, y)) return;
    const int own = y * forest.width + x;
    const int above = own - forest.width;
    const bool left = forest.has_pixel(x - 1, y);
    const bool up = forest.has_pixel(x, y - 1);
    const bool up_left = forest.has_pixel(x - 1, y - 1);
    if (left && threadIdx.x == 0) forest.join(own, own - 1);
    if (up && !(left && up_left)) forest.join(own, above);
    if (up || !diagonal) return;
    if (up_left && !left) forest.join(own, above - 1);
    if (forest.has_pixel(x + 1, y - 1) && !forest.has_pixel(x + 1, y)) forest.join(own, above + 1);
  }

  static SetUp<JoinRuns> set_up(const Components& filter, const Job& job) {
    return {{{}, filter.connectivity == Neighbours::eight}, config(job)};
  }
};

/// Numbers the roots within each row, with one warp per row.
struct RankRoots {
  static constexpr const char* header = InRuns::header;
  static constexpr int threads = 32 * warps;
  static constexpr int batch = 8;  ///< Loads in flight per thread.

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const int width = out.view.desc.width;
    const int y = blockIdx.x * warps + threadIdx.y;
    if (y >= out.view.desc.height) return;
    const int* const parents = in.template row<int>(0) + y * width;
    int before = 0;
    for (int left = 0; left < width; left += 32 * batch) {
      const auto column = [&](int i) { return left + 32 * i + static_cast<int>(threadIdx.x); };
      bool is_root[batch];
#pragma unroll
      for (int i = 0; i < batch; ++i) is_root[i] = column(i) < width && parents[column(i)] == y * width + column(i);
#pragma unroll
      for (int i = 0; i < batch; ++i) {
        const unsigned roots = __ballot_sync(whole_warp, is_root[i]);
        if (is_root[i] || column(i) == width - 1)
          out.template row<float>(y)[column(i)] = before + __popc(roots << (31 - threadIdx.x));
        before += __popc(roots);
      }
    }
  }

  static SetUp<RankRoots> set_up(const Components& /*filter*/, const Job& job) {
    return {{}, {{divide_up(job.out.height, warps)}, {32, warps}}};
  }
};

/// Computes the prefix sum of the rows' totals in one block. A total that a float cannot hold exactly becomes infinite,
/// and so do the labels after it.
struct AddUpRows {
  static constexpr const char* header = InRuns::header;
  static constexpr int threads = 512;

  TT_DEVICE void operator()(const auto& /*in*/, const auto& out) const {
    __shared__ int sums[threads];
    const ImageDesc& desc = out.view.desc;
    const auto total_of = [&](int y) -> float& { return out.template row<float>(y)[desc.width - 1]; };
    const int thread = threadIdx.x;
    const int first = thread * divide_up(desc.height, threads);
    const int end = min(first + divide_up(desc.height, threads), desc.height);
    int own = 0;
    for (int y = first; y < end; ++y) own += static_cast<int>(total_of(y));
    sums[thread] = own;
    __syncthreads();
    int sum = 0;
    for (int i = 0; i < thread; ++i) sum += sums[i];
    for (int y = first; y < end; ++y) {
      sum += static_cast<int>(total_of(y));
      total_of(y) = sum <= Components::most_regions ? sum : infinity();
    }
  }

  static SetUp<AddUpRows> set_up(const Components& /*filter*/, const Job& /*job*/) { return {{}, {{}, {threads}}}; }
};

/// Writes the final labels. The main input is `parents`, and the image parameter is `ranks`.
struct WriteLabels : InRuns {
  static constexpr bool reads_parameters = true;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const Forest forest{in.template row<int>(0), in.view.desc.width};
    const int x = column();
    const int y = row();
    if (x >= forest.width || y >= in.view.desc.height) return;
    float label = 0;
    if (const int parent = __ldcg(forest.parents + y * forest.width + x); parent != background) {
      const int root = forest.root(parent);
      const int root_row = root / forest.width;
      const auto rank = [&](int column, int row) { return in[Input{0}].stored(column, row).r; };
      const int last = forest.width - 1;
      label = rank(last, root_row);
      if (root % forest.width != last && label < infinity())
        label = rank(root % forest.width, root_row) + (root_row > 0 ? rank(last, root_row - 1) : 0);
    }
    Patch<1, 1> patch{x, y, 0, {{splat(label)}}};
    out.write(patch);
  }

  static SetUp<WriteLabels> set_up(const Components& /*filter*/, const Job& job) { return {{}, config(job)}; }
};

}  // namespace tt::cuda::components
