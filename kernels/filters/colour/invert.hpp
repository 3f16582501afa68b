#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Invert {
  static constexpr About about{"invert", "Colour", "Makes a negative: 1 - value."};
  static constexpr bool keeps_unit_range = true;
  static constexpr bool monotonic = true;
  static constexpr bool channelwise = true;
  static constexpr bool affine = true;

  static constexpr void describe(auto& /*param*/) {}

  TT_HD Rgba operator()(Rgba c) const { return splat(1) - c; }
};

}  // namespace tt
