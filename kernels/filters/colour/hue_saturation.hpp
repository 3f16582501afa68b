#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct HueSaturation {
  static constexpr About about{"hue-saturation", "Colour", "Turns and scales Rec. 709 chroma. Luma stays as it is."};
  static constexpr bool affine = true;
  float hue = 0;
  float saturation = 1;
  float matrix[3][3]{};

  static constexpr void describe(auto& param) {
    param(&HueSaturation::hue,
          {.key = "hue", .range = {-360, 360}, .slider = {-180, 180}, .help = "Degrees, from red towards green."});
    param(&HueSaturation::saturation,
          {.key = "saturation", .range = {0, 10}, .slider = {0, 3}, .help = "1 changes nothing, and 0 is grey."});
  }

  Rgba turned(Rgba c) const {
    constexpr float blue_over_red = 1.8556F / 1.5748F;  // The ratio of the divisors of b - y in Cb and of r - y in Cr.
    const float cosine = saturation * cosf(hue * 0.017453293F);
    const float sine = saturation * sinf(hue * 0.017453293F);
    const float y = luma(c);
    const float red = (c.r - y) * cosine + (c.b - y) * sine / blue_over_red;
    const float blue = (c.b - y) * cosine - (c.r - y) * sine * blue_over_red;
    return {y + red, y - (0.2126F * red + 0.0722F * blue) / 0.7152F, y + blue, c.a};
  }

  void prepare(const ImageDesc& /*input*/) {
    for (int i = 0; i < 3; ++i) {
      const Rgba column = turned({i == 0 ? 1.0F : 0.0F, i == 1 ? 1.0F : 0.0F, i == 2 ? 1.0F : 0.0F, 0});
      matrix[0][i] = column.r;
      matrix[1][i] = column.g;
      matrix[2][i] = column.b;
    }
  }

  TT_HD Rgba operator()(Rgba c) const {
    const auto row = [&](const float* m) { return m[0] * c.r + m[1] * c.g + m[2] * c.b; };
    return {row(matrix[0]), row(matrix[1]), row(matrix[2]), c.a};
  }
};

}  // namespace tt
