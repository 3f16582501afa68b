#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Multiply {
  static constexpr About about{"multiply", "Combine", "Multiplies by a second image of the same size."};
  Input with{};

  static constexpr void describe(auto& param) {
    param(&Multiply::with, {.key = "with", .help = "The factors. One channel applies to every colour channel."});
  }

  TT_HD Rgba operator()(Rgba c, const auto& at) const {
    const Lanes lanes = with.desc.lanes();
    Rgba factors = at(with);
    if (lanes != Lanes::four) factors.a = lanes <= Lanes::gray_alpha ? factors.r : 1.0F;
    if (lanes == Lanes::pair) factors.b = 1;
    return c * factors;
  }
};

}  // namespace tt
