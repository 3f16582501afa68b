#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Flip {
  static constexpr About about{"flip", "Geometry", "Mirrors the image."};
  static constexpr bool channelwise = true;
  static constexpr bool picks = true;
  enum class Axis : unsigned char { horizontal, vertical, both };
  Axis axis = Axis::horizontal;
  int right = 0;
  int bottom = 0;

  static constexpr void describe(auto& param) {
    param(&Flip::axis,
          {.key = "axis", .choices = "horizontal|vertical|both", .help = "horizontal swaps left and right."});
  }

  void prepare(const ImageDesc& input) {
    right = input.width - 1;
    bottom = input.height - 1;
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    return image(axis == Axis::vertical ? x : right - x, axis == Axis::horizontal ? y : bottom - y);
  }
};

}  // namespace tt
