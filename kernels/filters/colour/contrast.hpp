#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Contrast {
  static constexpr About about{"contrast", "Colour", "Scales each value's distance from a pivot."};
  static constexpr bool monotonic = true;
  static constexpr bool channelwise = true;
  static constexpr bool affine = true;
  float amount = 1;
  float pivot = 0.5F;

  static constexpr void describe(auto& param) {
    param(&Contrast::amount,
          {.key = "amount", .range = {0, 100}, .slider = {0, 3}, .help = "1 changes nothing, and 0 is flat."});
    param(&Contrast::pivot,
          {.key = "pivot", .range = {-1e9, 1e9}, .slider = {0, 1}, .help = "The value that stays as it is."});
  }

  TT_HD Rgba operator()(Rgba c) const { return c * amount + pivot * (1 - amount); }
};

}  // namespace tt
