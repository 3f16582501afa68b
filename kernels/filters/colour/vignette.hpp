#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Vignette {
  static constexpr About about{"vignette", "Colour", "Darkens towards the corners."};
  static constexpr bool channelwise = true;
  float amount = 0.5F;
  float radius = 0.4F;
  float softness = 0.6F;
  float centre[2]{};
  float scale = 0;
  float start = 0;

  static int reach() { return whole_reach; }

  static constexpr void describe(auto& param) {
    param(&Vignette::amount, {.key = "amount", .range = {-1, 1}, .help = "1 fades to black. Below 0 brightens."});
    param(&Vignette::radius,
          {.key = "radius", .range = {0, 1}, .help = "Where the fade starts: 0 at the centre, 1 at the corners."});
    param(&Vignette::softness,
          {.key = "softness", .range = {0.01, 2}, .help = "The width of the fade, in the units of radius."});
  }

  void prepare(const ImageDesc& input) {
    centre[0] = static_cast<float>(input.width - 1) / 2;
    centre[1] = static_cast<float>(input.height - 1) / 2;
    scale = 2 / hypotf(static_cast<float>(input.width), static_cast<float>(input.height)) / softness;
    start = radius / softness;
  }

  TT_HD Rgba operator()(Rgba c, const auto& at) const {
    const float dx = static_cast<float>(at.x) - centre[0];
    const float dy = static_cast<float>(at.y) - centre[1];
    const float t = saturated(fast_sqrt(dx * dx + dy * dy) * scale - start);
    return c * (1 - amount * t * t * (3 - 2 * t));
  }
};

}  // namespace tt
