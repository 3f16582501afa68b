// The kernels of Canny's two passes. They share a u8 scratch image of edge marks: 0, `weak` or 255.
#pragma once

#include "kernels/cuda/pixels.cuh"
#include "kernels/filters/edges/canny.hpp"

namespace tt::cuda::canny {

// A thread reads a column of 10 pixels and gets the adjacent columns by warp shuffles, to compute 8 gradients. The two
// threads at each end of a warp, and a block's first and last row, only compute the halo.
constexpr int warps = 4;
constexpr int rows = 8;
constexpr int tile_width = 28;
constexpr int tile_height = warps * rows - 2;

template <bool Gray>
struct MarkEdges {
  static constexpr const char* header = "kernels/cuda/whole_image/canny.cuh";
  static constexpr int threads = 32 * warps;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return Gray ? 10 : 6; }
  ThinEdges filter;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    __shared__ float squared[warps * rows][32];
    const int left = blockIdx.x * tile_width - 2;
    const int top = blockIdx.y * tile_height - 1;
    const int x = threadIdx.x;
    const int first_row = threadIdx.y * rows;
    const auto is_inside = [&](int y) {
      return static_cast<unsigned>(left + x) < filter.width && static_cast<unsigned>(top + y) < filter.height;
    };

    ThinEdges::Gradient best[rows]{};
    const int colours = Gray ? 1 : filter.lanes == Lanes::four ? 4 : 3;
#pragma unroll 1
    for (int lane = 0; lane < colours; ++lane) {
      float levels[rows + 2][3];
      if (texture_serves(in, left, top - 1, 32, warps * rows + 2) && filter.lanes != Lanes::pair) {
#pragma unroll
        for (int i = 0; i < rows + 2; ++i) levels[i][1] = lane_of(in.stored(left + x, top + first_row - 1 + i), lane);
      } else {
#pragma unroll
        for (int i = 0; i < rows + 2; ++i) levels[i][1] = lane_of(in(left + x, top + first_row - 1 + i), lane);
      }
#pragma unroll
      for (auto& row : levels) {
        row[1] = ThinEdges::in_levels(row[1]);
        row[0] = __shfl_up_sync(whole_warp, row[1], 1);
        row[2] = __shfl_down_sync(whole_warp, row[1], 1);
      }
#pragma unroll
      for (int i = 0; i < rows; ++i) {
        const auto gradient = ThinEdges::gradient_of([&](int dx, int dy) { return levels[i + 1 + dy][1 + dx]; });
        if (gradient.squared > best[i].squared) best[i] = gradient;
      }
    }
#pragma unroll
    for (int i = 0; i < rows; ++i) squared[first_row + i][x] = is_inside(first_row + i) ? best[i].squared : 0;
    __syncthreads();

#pragma unroll
    for (int i = 0; i < rows; ++i) {
      const int y = first_row + i;
      if (x < 2 || x >= 2 + tile_width || y == 0 || y > tile_height || !is_inside(y)) continue;
      out.template row<unsigned char>(top + y)[left + x] =
          from_float<unsigned char>(filter.classify(best[i], [&](int dx, int dy) { return squared[y + dy][x + dx]; }));
    }
  }

  static SetUp<MarkEdges> set_up(const ThinEdges& filter, const Job& job) {
    return {{filter}, {job.grid(tile_width, tile_height), {32, warps}}};
  }
};

// In the hysteresis kernels, each thread scans 16 pixels for weak ones. A block may have extra rows of threads, which
// only process the weak pixels that are found.
constexpr int scan_across = 8;
constexpr int scan_down = 32;

/// Union-find over the weak pixels. A pixel's node is its linear index plus one, and node 0 represents all strong
/// pixels. A parent is always a lower node, so the edges to keep are those whose root is 0.
struct Forest {
  static constexpr unsigned char weak = 1;
  ImageView marks;
  int* parents;

  TT_DEVICE Forest(const auto& in, const auto& out)
      : marks{in.view.desc, in.template row<unsigned char>(0), in.view.pitch}, parents(out.template row<int>(0)) {}

  __device__ int node(int x, int y) const { return y * marks.desc.width + x + 1; }

  __device__ int mark(int x, int y) const {
    return static_cast<unsigned>(x) < marks.desc.width && static_cast<unsigned>(y) < marks.desc.height
               ? marks.row<unsigned char>(y)[x]
               : 0;
  }

  /// Finds a node's root, with path compression. Other threads may be compressing or linking at the same time, but any
  /// parent that this reads or writes is still an ancestor.
  __device__ int root(int node) const {
    const auto parent_of = [&](int child) { return child == 0 ? 0 : __ldcg(parents + child - 1); };
    for (int parent = parent_of(node); parent != node;) {
      const int grandparent = parent_of(parent);
      if (grandparent != parent) atomicMin(parents + node - 1, grandparent);
      node = parent;
      parent = grandparent;
    }
    return node;
  }

  __device__ void join(int a, int b) const {
    while ((a = root(a)) != (b = root(b))) {
      if (atomicCAS(parents + max(a, b) - 1, max(a, b), min(a, b)) == max(a, b)) return;
    }
  }

  /// Distributes the weak pixels of the block's tile evenly over its threads, and calls `visit(x, y)` for each. A
  /// thread that processed only the pixels it found would pay the memory latency once for each of them.
  template <class Visit>
  __device__ void for_each_weak(Visit visit) const {
    __shared__ unsigned short places[16 * scan_across * scan_down];
    __shared__ int count;
    const int thread = threadIdx.y * scan_across + threadIdx.x;
    if (thread == 0) count = 0;
    __syncthreads();

    const int left = 16 * scan_across * blockIdx.x;
    const int top = scan_down * blockIdx.y;
    const bool inside =
        threadIdx.y < scan_down && left + 16 * threadIdx.x < marks.desc.width && top + threadIdx.y < marks.desc.height;
    const uint4 bytes =
        inside ? marks.row<uint4>(top + threadIdx.y)[left / 16 + threadIdx.x] : uint4{};  // Rows are padded.
    unsigned found = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) found |= (word_of(bytes, i) & ~(word_of(bytes, i) >> 1) & 0x01010101) << i;
    for (int next = found != 0 ? atomicAdd(&count, __popc(found)) : 0; found != 0; found &= found - 1) {
      const int bit = __ffs(found) - 1;
      places[next++] = 16 * thread + bit % 8 * 4 + bit / 8;
    }
    __syncthreads();
    for (int i = thread; i < count; i += scan_across * blockDim.y) {
      const int x = left + places[i] % (16 * scan_across);
      if (x < marks.desc.width) visit(x, top + places[i] / (16 * scan_across));
    }
  }

  struct Around {
    bool strong;
    unsigned earlier;  ///< A bit mask of the weak neighbours to join, among the three above and the one to the left.
  };

  /// Inspects a pixel's neighbours. Those that touch each other are joined when they are visited themselves, so joining
  /// one of them is enough.
  __device__ Around around(int x, int y) const {
    int all = 0;
    unsigned found = 0;
#pragma unroll
    for (int i = 0; i < 9; ++i) {
      const int here = mark(x + i % 3 - 1, y + i / 3 - 1);
      all |= here;
      if (i < 4) found |= (here == weak) << i;
    }
    return {all > weak, found & 0b0010 ? 0b0010 : found & 0b0001 ? found & 0b0101 : found};
  }

  __device__ int first_of(unsigned earlier, int x, int y) const {
    const int bit = __ffs(earlier) - 1;
    return node(x + bit % 3 - 1, y + bit / 3 - 1);
  }
};

struct ForestScan {
  static constexpr const char* header = "kernels/cuda/whole_image/canny.cuh";
  static constexpr int threads = 2 * scan_across * scan_down;

  static LaunchConfig config(const Job& job, int threads_down = scan_down) {
    return {job.grid(16 * scan_across, scan_down), {scan_across, threads_down}};
  }
};

/// Gives each weak pixel its first parent. Most pixels of a thin edge have only one neighbour to join, and need no
/// more.
struct Plant : ForestScan {
  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const Forest forest(in, out);
    forest.for_each_weak([&](int x, int y) {
      const auto [strong, earlier] = forest.around(x, y);
      const int own = forest.node(x, y);
      forest.parents[own - 1] = strong ? 0 : earlier != 0 ? forest.first_of(earlier, x, y) : own;
    });
  }

  static SetUp<Plant> set_up(const auto& /*gather*/, const Job& job) { return {{}, config(job)}; }
};

struct Link : ForestScan {
  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const Forest forest(in, out);
    forest.for_each_weak([&](int x, int y) {
      auto [strong, earlier] = forest.around(x, y);
      if (!strong) earlier &= earlier - 1;
      if (earlier == 0) forest.root(forest.node(x, y));  // Compresses the path for other threads.
      for (; earlier != 0; earlier &= earlier - 1) forest.join(forest.node(x, y), forest.first_of(earlier, x, y));
    });
  }

  static SetUp<Link> set_up(const auto& /*gather*/, const Job& job) { return {{}, config(job, 2 * scan_down)}; }
};

/// Resolves each weak mark to 0 or 255. Only this pass uses the marks, so it may change them in place.
struct Settle : ForestScan {
  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const Forest forest(in, out);
    forest.for_each_weak(
        [&](int x, int y) { forest.marks.row<unsigned char>(y)[x] = forest.root(forest.node(x, y)) == 0 ? 255 : 0; });
  }

  static SetUp<Settle> set_up(const auto& /*gather*/, const Job& job) { return {{}, config(job)}; }
};

/// Copies the marks between two images in the stored layout, 16 bytes per thread.
struct CopyMarks : ForestScan {
  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const ImageDesc& desc = out.view.desc;
    const int x = 16 * (blockIdx.x * blockDim.x + threadIdx.x);
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= desc.width || y >= desc.height) return;
    if (x + 16 <= desc.width) return store_value(out.view, x, y, in.template row<uint4>(y)[x / 16]);
    for (int i = x; i < desc.width; ++i) store_value(out.view, i, y, in.template row<unsigned char>(y)[i]);
  }

  static SetUp<CopyMarks> set_up(const auto& /*gather*/, const Job& job) { return {{}, config(job)}; }
};

}  // namespace tt::cuda::canny
