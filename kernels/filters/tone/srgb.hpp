#pragma once

#include "core/pixels/colour_transform.hpp"
#include "kernels/filter.hpp"

namespace tt {

struct SrgbDecode {
  static constexpr About about{"srgb-decode", "Tone",
                               "Turns sRGB values into linear light, and tags the image linear."};
  static constexpr bool keeps_unit_range = true;
  static constexpr bool monotonic = true;
  static constexpr bool channelwise = true;

  static constexpr void describe(auto& /*param*/) {}

  static Colour result_colour(Colour own) { return with_transfer(own, Transfer::linear); }

  TT_HD Rgba operator()(Rgba c) const {
    return each(c, [](float v) { return srgb_to_linear(v); });
  }
};

struct SrgbEncode {
  static constexpr About about{"srgb-encode", "Tone",
                               "Applies the sRGB curve to linear light, and clears the linear tag."};
  static constexpr bool keeps_unit_range = true;
  static constexpr bool monotonic = true;
  static constexpr bool channelwise = true;

  static constexpr void describe(auto& /*param*/) {}

  static Colour result_colour(Colour own) { return with_transfer(own, Transfer::srgb); }

  TT_HD Rgba operator()(Rgba c) const {
    return each(c, [](float v) { return linear_to_srgb(v); });
  }
};

}  // namespace tt
