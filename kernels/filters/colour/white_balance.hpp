#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct WhiteBalance {
  static constexpr About about{"white-balance", "Colour", "Warms, cools or tints. Grey keeps its luma."};
  static constexpr bool monotonic = true;
  static constexpr bool affine = true;
  float temperature = 0;
  float tint = 0;
  float gains[3]{};

  static constexpr void describe(auto& param) {
    param(&WhiteBalance::temperature,
          {.key = "temperature", .range = {-4, 4}, .slider = {-1, 1}, .help = "Red over blue, in stops."});
    param(&WhiteBalance::tint,
          {.key = "tint", .range = {-4, 4}, .slider = {-1, 1}, .help = "Magenta over green, in stops."});
  }

  void prepare(const ImageDesc& /*input*/) {
    const Rgba white{exp2f(temperature / 2), exp2f(-tint), exp2f(-temperature / 2), 1};
    gains[0] = white.r / luma(white);
    gains[1] = white.g / luma(white);
    gains[2] = white.b / luma(white);
  }

  TT_HD Rgba operator()(Rgba c) const { return {c.r * gains[0], c.g * gains[1], c.b * gains[2], c.a}; }
};

}  // namespace tt
