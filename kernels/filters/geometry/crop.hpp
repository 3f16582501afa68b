#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Crop {
  static constexpr About about{"crop", "Geometry", "Keeps a rectangle."};
  static constexpr bool channelwise = true;
  static constexpr bool picks = true;
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;

  static constexpr void describe(auto& param) {
    param(&Crop::left, side_spec("x", "The first column."));
    param(&Crop::top, side_spec("y", "The first row."));
    param(&Crop::width, side_spec("width", "0 goes to the right edge."));
    param(&Crop::height, side_spec("height", "0 goes to the bottom edge."));
  }

  const char* input_error(const ImageDesc& input) const {
    const bool inside = left + greater(width, 1) <= input.width && top + greater(height, 1) <= input.height;
    return inside ? nullptr : "the rectangle must lie inside the image";
  }

  ImageDesc output(ImageDesc input) const {
    return input.with_size(width > 0 ? width : input.width - left, height > 0 ? height : input.height - top);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const { return image(left + x, top + y); }
};

}  // namespace tt
