#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// The colour wheel of the Middlebury benchmark, which shaders/picture.frag has too.
struct FlowColors {
  static constexpr About about{"flow-colors", "Motion",
                               "Paints flow with the usual colour wheel, as the window shows it."};
  static constexpr bool local = true;
  static constexpr Sample result_sample = Sample::u8;
  float range = 10;

  static constexpr void describe(auto& param) {
    param(&FlowColors::range, {.key = "range",
                               .range = {1e-3, 1e6},
                               .slider = {0.5, 200},
                               .logarithmic = true,
                               .help = "The length, in pixels, that gets the full colour. Longer flow is darker."});
  }

  static ImageDesc output(ImageDesc input) { return {input.width, input.height, {Sample::f32, 3}}; }

  TT_HD Rgba operator()(const auto& flow, int x, int y) const { return of(flow(x, y)); }

  TT_HD Rgba of(Rgba v) const {
    const float length = sqrtf(v.r * v.r + v.g * v.g);
    if (const bool known = length < 1e9F; !known) return {0, 0, 0, 1};
    const float step = (atan2f(-v.g, -v.r) / 3.14159265F + 1) * 27;
    const auto rise = [&](float from, float to) { return saturated((step - from) / (to - from)); };
    const Rgba hue{1 - rise(15, 21) + rise(36, 49), rise(0, 15) - rise(25, 36), rise(21, 25) - rise(49, 55), 1};
    return length > range ? scale_rgb(hue, 0.75F) : mix(splat(1), hue, length / range);
  }
};

}  // namespace tt
