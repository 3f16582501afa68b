// Conversion between Y'CbCr and R'G'B'.
#pragma once

#include "core/pixels/rgba.hpp"

namespace tt {

struct YuvMatrix {
  float red_share = 0.299F;  ///< Red's luma coefficient, Kr.
  float blue_share = 0.114F;
  bool full_range = false;
  int bits = 8;  ///< The bit depth. Limited range scales with 2^bits, not with the largest code value.

  /// Converts to R'G'B'. The arguments are code values, not normalised to 0..1. The result is not clamped.
  TT_HD Rgba to_rgb(float y, float u, float v) const {
    const auto unit = static_cast<float>(1 << (bits - 8));
    const float top = 256 * unit - 1;
    const float luma = full_range ? y / top : (y - 16 * unit) / (219 * unit);
    const float chroma_scale = 2 / (full_range ? top : 224 * unit);
    const float red = luma + (v - 128 * unit) * chroma_scale * (1 - red_share);
    const float blue = luma + (u - 128 * unit) * chroma_scale * (1 - blue_share);
    return {red, (luma - red_share * red - blue_share * blue) / (1 - red_share - blue_share), blue, 1};
  }

  /// Converts R'G'B' to the code values of Y', Cb and Cr.
  TT_HD Rgba to_codes(Rgba c) const {
    const auto unit = static_cast<float>(1 << (bits - 8));
    const float top = 256 * unit - 1;
    const float luma = red_share * c.r + (1 - red_share - blue_share) * c.g + blue_share * c.b;
    const float chroma_scale = (full_range ? top : 224 * unit) / 2;
    return {full_range ? luma * top : (16 + 219 * luma) * unit,
            128 * unit + chroma_scale * (c.b - luma) / (1 - blue_share),
            128 * unit + chroma_scale * (c.r - luma) / (1 - red_share), c.a};
  }

  constexpr bool operator==(const YuvMatrix&) const = default;
};

inline constexpr YuvMatrix bt601{0.299F, 0.114F};
inline constexpr YuvMatrix bt709{0.2126F, 0.0722F};
inline constexpr YuvMatrix bt2020{0.2627F, 0.0593F};

}  // namespace tt
