// Checks the values fetched through a texture object against what its memory should hold.
#pragma once

#include "core/cuda/device.hpp"
#include "core/cuda/typed_views.hpp"

namespace tt::cuda {

using Rgba16 = Texel<unsigned short, 4>;

/// A pseudo-random test pixel. Each step is a bijection, so all pixels of the first 2^16 patterns are distinct.
TT_HD Rgba16 known_pixel(int pattern, int x, int y) {
  unsigned long long bits = (1ULL * pattern << 48) + (1ULL * y << 24) + x;
  for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15ULL;
  return bits_as<Rgba16>(bits);
}

/// The numbers of pixels that were checked, and that were wrong.
struct FetchCounts {
  unsigned long long fetches = 0;
  unsigned long long wrong_fetches = 0;
  unsigned long long wrong_reads = 0;  ///< Wrong values read through the pointer, rather than the texture.
};

/// Queues a check of every pixel through both views of the same memory. It adds to `counts`, which is in device memory.
void count_fetches(TextureView<Rgba16> texture, PitchedView<Rgba16> memory, int pattern, FetchCounts* counts,
                   StreamHandle stream);

}  // namespace tt::cuda
