#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct HueSaturation {
  static constexpr About about{"hue-saturation", "Colour", "Turns and scales Rec. 709 chroma. Luma stays as it is."};
  float hue = 0;
  float saturation = 1;
  float cosine = 1;
  float sine = 0;

  static constexpr void describe(auto& param) {
    param(&HueSaturation::hue,
          {.key = "hue", .range = {-360, 360}, .slider = {-180, 180}, .help = "Degrees, from red towards green."});
    param(&HueSaturation::saturation,
          {.key = "saturation", .range = {0, 10}, .slider = {0, 3}, .help = "1 changes nothing, and 0 is grey."});
  }

  void prepare(const ImageDesc& /*input*/) {
    const float radians = hue * 0.017453293F;
    cosine = saturation * cosf(radians);
    sine = saturation * sinf(radians);
  }

  TT_HD Rgba operator()(Rgba c) const {
    constexpr float blue_over_red = 1.8556F / 1.5748F;  // What Cb divides b - y by, over what Cr divides r - y by.
    const float y = luma(c);
    const float red = (c.r - y) * cosine + (c.b - y) * (sine * (1 / blue_over_red));
    const float blue = (c.b - y) * cosine - (c.r - y) * (sine * blue_over_red);
    return {y + red, y - red * (0.2126F / 0.7152F) - blue * (0.0722F / 0.7152F), y + blue, c.a};
  }
};

}  // namespace tt
