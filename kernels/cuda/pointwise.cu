// Pointwise passes, two quads a thread. A thread reads its own pixels before it writes them, so it may work in place.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {
namespace {

constexpr int rows = 2;
constexpr int threads = 128;

__device__ __forceinline__ void read(const Reader& in, Quads<rows>& patch) {
  const ImageDesc& desc = in.view.desc;
  const bool whole = patch.x + 4 <= desc.width && patch.y + (rows - 1) * patch.row_step < desc.height;
  const auto y_of = [&](int row) { return patch.y + row * patch.row_step; };

  if (whole && desc.format.stored_like({Sample::u8, 4})) {
    uint4 quads[rows];
#pragma unroll
    for (int row = 0; row < rows; ++row) quads[row] = load_word<uint4>(in.view, 4 * patch.x, y_of(row));
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      const unsigned words[4]{quads[row].x, quads[row].y, quads[row].z, quads[row].w};
#pragma unroll
      for (int i = 0; i < 4; ++i) patch.pixels[row][i] = decode_rgba8(words[i]);
    }
  } else if (whole && desc.format.stored_like({Sample::f16, 4})) {
    uint4 pairs[rows][2];
#pragma unroll
    for (int i = 0; i < 2 * rows; ++i) pairs[i / 2][i % 2] = load_word<uint4>(in.view, 8 * patch.x + 16 * (i % 2), y_of(i / 2));
#pragma unroll
    for (int i = 0; i < 4 * rows; ++i) {
      const uint4 pair = pairs[i / 4][i / 2 % 2];
      const uint2 pixel = i % 2 == 0 ? uint2{pair.x, pair.y} : uint2{pair.z, pair.w};
      patch.pixels[i / 4][i % 4] = decode(bits_as<Texel<Half, 4>>(pixel), Lanes::four);
    }
  } else {
    patch.update([&](Rgba, int x, int y) { return spread(in.stored(x, y), in.lanes); });  // The texture clamps.
  }
}

__global__ void __launch_bounds__(threads, 8)
    pointwise(const __grid_constant__ Reader in, const __grid_constant__ Writer out) {
  Quads<rows> patch;
  patch.x = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
  patch.y = blockIdx.y * blockDim.y * rows + threadIdx.y;
  patch.row_step = blockDim.y;
  if (patch.x >= out.view.desc.width || patch.y >= out.view.desc.height) return;
  read(in, patch);
  write(out, patch);
}

void run(const Launch& launch) {
  const unsigned across = tune("PW_X", 16);
  const dim3 block{across, threads / across};
  start(launch, pointwise, grid_for(launch, 4 * block.x, rows * block.y), block, launch.source(), launch.out);
}

}  // namespace

const TunedKernel pointwise_quads{[](const Launch& launch) { return !launch.gather->has_value(); }, run};

}  // namespace tt::cuda
