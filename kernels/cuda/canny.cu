// Canny's two passes. The marks between them are a pooled u8 image: 0, `weak` or 255.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {
namespace {

// A block finds 32 columns of gradients, 8 of a column to each thread, and marks all but the outer ones.
constexpr int warps = 4;
constexpr int rows = 8;
constexpr int tile_width = 30;
constexpr int tile_height = warps * rows - 2;

__global__ void __launch_bounds__(32 * warps)
    thin_edges(const __grid_constant__ ThinEdges filter, const __grid_constant__ Reader in, const ImageView marks) {
  __shared__ float levels[tile_height + 4][tile_width + 4];
  __shared__ float squared[tile_height + 2][tile_width + 2];
  const int left = blockIdx.x * tile_width - 1;
  const int top = blockIdx.y * tile_height - 1;
  const int x = threadIdx.x;
  const int first_row = threadIdx.y * rows;
  const auto is_inside = [&](int y) {
    return static_cast<unsigned>(left + x) < filter.width && static_cast<unsigned>(top + y) < filter.height;
  };

  ThinEdges::Gradient best[rows]{};
  const int colours = filter.lanes == Lanes::four ? 4 : filter.lanes <= Lanes::gray_alpha ? 1 : 3;
#pragma unroll 1
  for (int lane = 0; lane < colours; ++lane) {
    load_tile(in, left - 1, top - 1, tile_width + 4, tile_height + 4,
              [&](int column, int row, Rgba c) { levels[row][column] = ThinEdges::in_levels(lane_of(c, lane)); });
    __syncthreads();
#pragma unroll
    for (int i = 0; i < rows; ++i) {
      const auto gradient =
          ThinEdges::gradient_of([&](int dx, int dy) { return levels[first_row + i + 1 + dy][x + 1 + dx]; });
      if (gradient.squared > best[i].squared) best[i] = gradient;
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < rows; ++i) squared[first_row + i][x] = is_inside(first_row + i) ? best[i].squared : 0;
  __syncthreads();

#pragma unroll
  for (int i = 0; i < rows; ++i) {
    const int y = first_row + i;
    if (x == 0 || x > tile_width || y == 0 || y > tile_height || !is_inside(y)) continue;
    marks.row<unsigned char>(top + y)[left + x] =
        from_float<unsigned char>(filter.classify(best[i], [&](int dx, int dy) { return squared[y + dy][x + dx]; }));
  }
}

/// Union-find over the weak pixels. A pixel's node is its place plus one, and node 0 stands for all strong pixels. A
/// parent is always a lower node, so the edges to keep are those whose root is 0.
struct Forest {
  static constexpr unsigned char weak = 1;
  ImageView marks;
  int* parents;

  __device__ int node(int x, int y) const { return y * marks.desc.width + x + 1; }

  __device__ int mark(int x, int y) const {
    return static_cast<unsigned>(x) < marks.desc.width && static_cast<unsigned>(y) < marks.desc.height
               ? marks.row<unsigned char>(y)[x]
               : 0;
  }

  /// Other threads may be linking. Any parent that this sees is still an ancestor.
  __device__ int root(int node) const {
    for (int parent = 0; node != 0 && (parent = __ldcg(parents + node - 1)) != node;) node = parent;
    return node;
  }

  __device__ void join(int a, int b) const {
    while ((a = root(a)) != (b = root(b))) {
      const int high = max(a, b);
      b = min(a, b);
      a = atomicMin(parents + high - 1, b);
      if (a == high) return;
    }
  }

  /// Calls `visit(x, y)` for the weak ones of this thread's 16 pixels. Rows are padded, so the load is safe.
  template <class Visit>
  __device__ void for_each_weak(Visit visit) const {
    const int left = 16 * (blockIdx.x * blockDim.x + threadIdx.x);
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (left >= marks.desc.width || y >= marks.desc.height) return;
    const uint4 bytes = marks.row<uint4>(y)[left / 16];
    unsigned found = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) found |= (word_of(bytes, i) & ~(word_of(bytes, i) >> 1) & 0x01010101) << i;
    for (; found != 0; found &= found - 1) {
      const int bit = __ffs(found) - 1;
      if (const int x = left + bit % 8 * 4 + bit / 8; x < marks.desc.width) visit(x, y);
    }
  }
};

__global__ void plant(const Forest forest) {
  forest.for_each_weak([&](int x, int y) {
    int marks = 0;
#pragma unroll
    for (int i = 0; i < 9; ++i) marks |= forest.mark(x + i % 3 - 1, y + i / 3 - 1);
    forest.parents[forest.node(x, y) - 1] = marks > Forest::weak ? 0 : forest.node(x, y);
  });
}

__global__ void link(const Forest forest) {
  forest.for_each_weak([&](int x, int y) {
    unsigned earlier = 0;  // The three neighbours above, and the one to the left.
#pragma unroll
    for (int i = 0; i < 4; ++i) earlier |= (forest.mark(x + i % 3 - 1, y + i / 3 - 1) == Forest::weak) << i;
    for (; earlier != 0; earlier &= earlier - 1) {
      const int i = __ffs(earlier) - 1;
      forest.join(forest.node(x, y), forest.node(x + i % 3 - 1, y + i / 3 - 1));
    }
  });
}

__global__ void harvest(const Forest forest, const __grid_constant__ Writer out) {
  Quads<1> patch{static_cast<int>(4 * (blockIdx.x * blockDim.x + threadIdx.x)),
                 static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y),
                 0,
                 {}};
  const ImageDesc& desc = forest.marks.desc;
  if (patch.x >= desc.width || patch.y >= desc.height) return;
  const unsigned bytes = forest.marks.row<unsigned>(patch.y)[patch.x / 4];
  patch.update([&](Rgba, int x, int y) {
    const int mark = x < desc.width ? bytes >> 8 * (x % 4) & 255 : 0;
    return splat(mark > Forest::weak || (mark == Forest::weak && forest.root(forest.node(x, y)) == 0) ? 1 : 0);
  });
  write(out, patch);
}

void run_thin(const Launch& launch) {
  start(launch, thin_edges, {grid_for(launch, tile_width, tile_height), {32, warps}}, *launch.as<ThinEdges>(),
        launch.source(), launch.out.view);
}

void run_follow(const Launch& launch) {
  const ImageView& marks = launch.source().view;
  const auto parents = launch.backend->acquire(marks.desc.with_sample(Sample::f32));  // As large as an int a pixel.
  const Forest forest{marks, parents->view.row<int>(0)};
  const dim3 block{16, 16};
  start(launch, plant, {grid_for(launch, 16 * block.x, block.y), block}, forest);
  start(launch, link, {grid_for(launch, 16 * block.x, block.y), block}, forest);
  start(launch, harvest, {grid_for(launch, 4 * block.x, block.y), block}, forest, launch.out);
}

}  // namespace

const TunedKernel thin_edge_tiles{is<ThinEdges>, run_thin};
const TunedKernel edge_components{is<FollowEdges>, run_follow, true};

}  // namespace tt::cuda
