// A small window of RGBA8 pixels in a thread's registers, around a few rows of one quad.
#pragma once

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {

/// With this block shape, a warp's loads fall in few of a texture's tiles (64 bytes by 8 rows). Warps that lie along a
/// row take 1.5 times as long.
inline constexpr int window_threads_across = 4;
inline constexpr int window_threads_down = 32;

/// Loads a thread's window. All threads of the warp must call this. (x, y) is the quad's first pixel in the first row.
template <int Radius, int Height>
TT_DEVICE void load_byte_window(const auto& in, int x, int y, unsigned (&window)[Height][4 + 2 * Radius]) {
  struct Margin {
    unsigned pixels[Radius];
  };
  const ImageDesc& desc = in.view.desc;
  const int top = y - Radius;
  if (__all_sync(whole_warp, x >= Radius && top >= 0 && x + 4 + Radius <= desc.width && top + Height <= desc.height)) {
#pragma unroll
    for (int row = 0; row < Height; ++row) {
      const auto quad = in.template bytes<4, 4>(x, top + row);
      const auto left = bits_as<Margin>(in.template bytes<4, Radius>(x - Radius, top + row));
      const auto right = bits_as<Margin>(in.template bytes<4, Radius>(x + 4, top + row));
#pragma unroll
      for (int i = 0; i < 4 + 2 * Radius; ++i) {
        window[row][i] = i < Radius       ? left.pixels[i % Radius]
                         : i < Radius + 4 ? word_of(quad, i - Radius)
                                          : right.pixels[i % Radius];
      }
    }
    return;
  }
  int columns[4 + 2 * Radius];
#pragma unroll
  for (int i = 0; i < 4 + 2 * Radius; ++i) columns[i] = resolve(x - Radius + i, desc.width, in.border);
#pragma unroll
  for (int row = 0; row < Height; ++row) {
    const int line = resolve(top + row, desc.height, in.border);
#pragma unroll
    for (int i = 0; i < 4 + 2 * Radius; ++i)
      window[row][i] = (columns[i] | line) < 0 ? 0 : in.template bytes<4, 1>(columns[i], line);
  }
}

}  // namespace tt::cuda
