#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Exposure {
  static constexpr About about{"exposure", "Colour", "Multiplies by a power of two."};
  static constexpr bool monotonic = true;
  static constexpr bool channelwise = true;
  static constexpr bool affine = true;
  float stops = 0;

  static constexpr void describe(auto& param) {
    param(&Exposure::stops, {.key = "stops", .range = {-20, 20}, .slider = {-5, 5}, .help = "Gain, in stops."});
  }

  TT_HD Rgba operator()(Rgba c) const { return c * exp2f(stops); }
};

}  // namespace tt
