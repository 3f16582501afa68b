// Pointwise passes. A thread reads its own pixels before it writes them, so it may work in place.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {
namespace {

constexpr int rows = 2;
constexpr int threads = 128;

// A warp takes 4 quads of 8 rows at a time, which is one 512-byte tile of an RGBA8 texture.
constexpr int row_step = 8;
constexpr int block_width = 16 * threads / 32;
constexpr int turn_height = rows * row_step;

__device__ __forceinline__ Quads<rows> first_patch(int turns) {
  Quads<rows> patch;
  patch.x = blockIdx.x * block_width + threadIdx.x / 32 * 16 + threadIdx.x % 4 * 4;
  patch.y = blockIdx.y * turns * turn_height + threadIdx.x % 32 / 4;
  patch.row_step = row_step;
  return patch;
}

__device__ __forceinline__ bool is_whole(const Reader& in, int x, int y) {
  return x + 4 <= in.view.desc.width && y + (rows - 1) * row_step < in.view.desc.height;
}

/// The texture clamps what overhangs the image.
__device__ __forceinline__ void fetch(const Reader& in, Quads<rows>& patch) {
  patch.update([&](Rgba, int x, int y) { return in.stored(x, y); });
}

/// RGBA8 to RGBA8. The next turn's loads are under way while the steps run.
template <int Occupancy>
__global__ void __launch_bounds__(threads, Occupancy)
    pointwise_bytes(const __grid_constant__ Reader in, const __grid_constant__ Writer out, int turns) {
  Quads<rows> patch = first_patch(turns);
  if (patch.x >= in.view.desc.width) return;
  const int end = min(patch.y + turns * turn_height, in.view.desc.height);
  uint4 quads[rows];
  const auto load = [&](int y) {
    if (y >= end || !is_whole(in, patch.x, y)) return;
#pragma unroll
    for (int row = 0; row < rows; ++row) quads[row] = load_word<uint4>(in.view, 4 * patch.x, y + row * row_step);
  };
  load(patch.y);
#pragma unroll 1
  for (; patch.y < end; patch.y += turn_height) {
    if (is_whole(in, patch.x, patch.y)) {
#pragma unroll
      for (int i = 0; i < 4 * rows; ++i) patch.pixels[i / 4][i % 4] = decode_rgba8(word_of(quads[i / 4], i % 4));
    } else {
      fetch(in, patch);
    }
    load(patch.y + turn_height);
    out.run_steps(patch);
    write<true>(out, patch);
  }
}

/// Any format to any other. RGBA16F, as the scene has it, is read from its surface, and the rest through the texture.
__global__ void __launch_bounds__(threads, 7)
    pointwise(const __grid_constant__ Reader in, const __grid_constant__ Writer out, int turns) {
  Quads<rows> patch = first_patch(turns);
  if (patch.x >= in.view.desc.width || patch.y >= in.view.desc.height) return;
  if (is_whole(in, patch.x, patch.y) && in.view.desc.format.stored_like({Sample::f16, 4})) {
#pragma unroll
    for (int i = 0; i < 2 * rows; ++i) {
      const auto pair = load_word<uint4>(in.view, 8 * patch.x + 16 * (i % 2), patch.y + i / 2 * row_step);
      patch.pixels[i / 2][i % 2 * 2] = decode(bits_as<Texel<Half, 4>>(uint2{pair.x, pair.y}), Lanes::four);
      patch.pixels[i / 2][i % 2 * 2 + 1] = decode(bits_as<Texel<Half, 4>>(uint2{pair.z, pair.w}), Lanes::four);
    }
  } else {
    fetch(in, patch);
    if (in.lanes < Lanes::rgba) patch.update([&](Rgba c, int, int) { return spread(c, in.lanes); });
  }
  write(out, patch);
}

void run(const Launch& launch) {
  const bool bytes = is_rgba8(launch.source()) && launch.out.view.desc.format.stored_like({Sample::u8, 4});
  const int turns = bytes ? tune("PW_T", 4) : 1;
  const int o = tune("PW_O", 8);
  start(launch, !bytes ? pointwise : o == 8 ? pointwise_bytes<8> : o == 7 ? pointwise_bytes<7> : pointwise_bytes<6>, grid_for(launch, block_width, turns * turn_height), threads, launch.source(), launch.out, turns);
}

}  // namespace

const TunedKernel pointwise_quads{[](const Launch& launch) { return !launch.gather->has_value(); }, run};

}  // namespace tt::cuda
