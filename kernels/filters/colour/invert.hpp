#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Invert {
  static constexpr About about{"invert", "Colour", "Makes a negative: 1 - value."};

  static constexpr void describe(auto& /*param*/) {}

  TT_HD Rgba operator()(Rgba c) const { return splat(1) - c; }
};

}  // namespace tt
