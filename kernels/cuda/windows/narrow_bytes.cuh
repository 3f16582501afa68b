// Lets the RGBA8 kernels process images of one or two u8 channels. Such an image is split into four or two bands of
// rows, which become the channels of a shorter RGBA8 image. Each band includes the halo rows that its windows reach.
#pragma once

#include "kernels/cuda/pixelwise/quad_layout.cuh"

namespace tt::cuda {

struct Bands : TiledQuads<1> {
  static constexpr const char* header = "kernels/cuda/windows/narrow_bytes.cuh";
  int height;
  int reach;
};

template <int Channels>
struct StackBands : Bands {
  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const ImageDesc& desc = out.view.desc;
    const auto at = own_patch(desc);
    if (at.x >= desc.width || at.y >= desc.height) return;
    Bytes<4> quad[4];
#pragma unroll
    for (int band = 0; band < 4 / Channels; ++band) {
      const int row = resolve(band * height + at.y - reach, in.view.desc.height, in.border);
      Bytes<Channels> run[4]{};
      if (row >= 0 && at.x + 4 <= desc.width) {
        const auto word = in.template bytes<Channels, 4>(at.x, row);
        memcpy(run, &word, sizeof(word));
      } else if (row >= 0) {
#pragma unroll
        for (int i = 0; i < 3; ++i)
          run[i] = bits_as<Bytes<Channels>>(in.template bytes<Channels, 1>(min(at.x + i, desc.width - 1), row));
      }
#pragma unroll
      for (int i = 0; i < 4 * Channels; ++i) quad[i % 4].channel[band * Channels + i / 4] = run[i % 4].channel[i / 4];
    }
    out.write_bytes(at.x, at.y, quad);
  }
};

template <int Channels, bool FromBytes>
struct PartBands : Bands {
  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const auto at = own_patch(out.view.desc);
    if (at.x >= out.view.desc.width || at.y >= height) return;
    if constexpr (FromBytes) {
      const uint4 quad = in.template bytes<4, 4>(at.x, at.y + reach);  // Rows of scratch are padded.
#pragma unroll
      for (int band = 0; band < 4 / Channels; ++band) {
        Bytes<Channels> run[4];
#pragma unroll
        for (int i = 0; i < 4; ++i) run[i] = bits_as<Bytes<Channels>>(word_of(quad, i) >> 8 * Channels * band);
        if (const int y = band * height + at.y; y < out.view.desc.height) out.write_bytes(at.x, y, run);
      }
    } else {
      Quads<4 / Channels> patch{at.x, at.y, height};
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const Rgba all = in.stored(at.x + i, at.y + reach);
#pragma unroll
        for (int band = 0; band < 4 / Channels; ++band)
          patch.pixels[band][i] =
              spread({lane_of(all, band * Channels), lane_of(all, band * Channels + Channels - 1)}, out.first_lanes);
      }
      out.write(patch);
    }
  }
};

}  // namespace tt::cuda
