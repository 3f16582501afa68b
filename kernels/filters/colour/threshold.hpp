#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Threshold {
  static constexpr About about{"threshold", "Colour", "Gives 1 where a channel is above the level, and 0 elsewhere."};
  static constexpr bool measures = true;
  static constexpr bool keeps_unit_range = true;
  static constexpr bool monotonic = true;
  static constexpr bool channelwise = true;
  float level = 0.5F;

  static constexpr void describe(auto& param) {
    param(&Threshold::level,
          {.key = "level", .range = {-1e9, 1e9}, .slider = {0, 1}, .help = "The highest value that gives 0."});
  }

  TT_HD Rgba operator()(Rgba c) const {
    return each(c, [&](float v) { return v > level ? 1.0F : 0.0F; });
  }
};

}  // namespace tt
