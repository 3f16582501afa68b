#pragma once

#include "core/pixels/texel.hpp"

namespace tt {

/// A block of `Rows` runs of `Columns` adjacent pixels. Pointwise steps process a whole patch at once, so the cost of
/// dispatching a step and loading its parameters is shared among the pixels.
template <int Rows, int Columns>
struct Patch {
  int x;
  int y;
  int row_step;
  Rgba pixels[Rows][Columns];

  template <class Function>
  TT_HD void update(Function function) {
    TT_UNROLL
    for (int row = 0; row < Rows; ++row) {
      TT_UNROLL
      for (int i = 0; i < Columns; ++i) pixels[row][i] = function(pixels[row][i], x + i, y + row * row_step);
    }
  }

  /// Sets the lanes to what a store and a load with this channel layout would give, so that fusion changes no result.
  TT_HD void settle(Lanes lanes) {
    if (lanes >= Lanes::rgba) return;
    if (lanes != Lanes::gray_alpha) update([](Rgba c, int, int) { return Rgba{c.r, c.g, c.b, 1}; });
    if (lanes == Lanes::pair) update([](Rgba c, int, int) { return Rgba{c.r, c.g, 0, c.a}; });
    if (lanes > Lanes::gray_alpha) return;
    update([](Rgba c, int, int) {
      const float v = c.r == c.g && c.g == c.b ? c.g : luma(c);
      return Rgba{v, v, v, c.a};
    });
  }
};

/// Runs a pointwise filter on one pixel. Alpha passes through unless the filter has `sets_alpha`. `lanes` is the
/// channel layout of the result.
template <class Filter>
TT_HD Rgba run_pointwise(const Filter& filter, Rgba c, [[maybe_unused]] const auto& at, Lanes lanes) {
  Rgba result{};
  if constexpr (requires { filter(c); }) {
    result = filter(c);
  } else {
    result = filter(c, at);
  }
  const bool keeps_alpha = !requires { Filter::sets_alpha; } && lanes != Lanes::four;
  return {result.r, result.g, result.b, keeps_alpha ? c.a : result.a};
}

}  // namespace tt
