// Pointwise passes. A thread reads its own pixels before it writes them, so it may work in place.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixelwise/quad_layout.cuh"

namespace tt::cuda {
namespace {

using namespace quad_layout;

/// Quads a thread. Fewer leave too few loads under way and pay more often for finding each step; more spill registers.
constexpr int byte_rows = 3;

template <int Rows>
__device__ __forceinline__ bool is_whole(const Reader& in, const Quads<Rows>& patch) {
  return patch.x + 4 <= in.view.desc.width && patch.y + (Rows - 1) * row_step < in.view.desc.height;
}

/// The texture clamps what overhangs the image.
template <int Rows>
__device__ __forceinline__ void fetch(const Reader& in, Quads<Rows>& patch) {
  patch.update([&](Rgba, int x, int y) { return in.stored(x, y); });
}

/// RGBA8 to RGBA8.
__global__ void __launch_bounds__(threads, 7)
    pointwise_bytes(const __grid_constant__ Reader in, const __grid_constant__ Writer out) {
  auto patch = own_patch<byte_rows>();
  if (is_whole(in, patch)) {
    uint4 quads[byte_rows];
#pragma unroll
    for (int row = 0; row < byte_rows; ++row)
      quads[row] = load_word<uint4>(in.view, 4 * patch.x, patch.y + row * row_step);
#pragma unroll
    for (int i = 0; i < 4 * byte_rows; ++i) patch.pixels[i / 4][i % 4] = decode_rgba8(word_of(quads[i / 4], i % 4));
  } else {
    fetch(in, patch);
  }
  out.run_steps(patch);
  write<true>(out, patch);
}

/// Any format to any other. RGBA16F, as the scene has it, is read from its surface, and the rest through the texture.
__global__ void __launch_bounds__(threads, 7)
    pointwise(const __grid_constant__ Reader in, const __grid_constant__ Writer out) {
  auto patch = own_patch<2>();
  if (patch.x >= in.view.desc.width || patch.y >= in.view.desc.height) return;
  if (is_whole(in, patch) && in.view.desc.format.stored_like({Sample::f16, 4})) {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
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
  start(launch, bytes ? pointwise_bytes : pointwise, shape_for(launch, bytes ? byte_rows : 2), launch.source(),
        launch.out);
}

}  // namespace

const TunedKernel pointwise_quads{[](const Launch& launch) { return !launch.gather->has_value(); }, run};

}  // namespace tt::cuda
