#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Pad {
  static constexpr About about{"pad", "Geometry", "Adds margins."};
  static constexpr bool channelwise = true;
  static constexpr bool picks = true;
  int size = 0;
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  Border fill = Border::zero;
  float value = 0;
  /// The border mode for reading the input. It is never zero, which would make an opaque image transparent.
  Border border = Border::clamp;
  ImageDesc inner{};

  static constexpr void describe(auto& param) {
    const auto margin = [](const char* key, const char* help) {
      return ParamSpec{.key = key, .range = {0, 32767}, .slider = {0, 512}, .help = help};
    };
    param(&Pad::size, margin("size", "The margin on every side, in pixels."));
    param(&Pad::left, margin("left", "Further columns on the left."));
    param(&Pad::top, margin("top", "Further rows above."));
    param(&Pad::right, margin("right", "Further columns on the right."));
    param(&Pad::bottom, margin("bottom", "Further rows below."));
    param(&Pad::fill, border_spec);
    param(&Pad::value,
          {.key = "value",
           .range = {-1e9, 1e9},
           .slider = {0, 1},
           .help = "What the border 'zero' fills in. An image with transparency gets transparent margins."});
  }

  void prepare(const ImageDesc& input) {
    inner = input;
    border = fill == Border::zero ? Border::clamp : fill;
  }

  /// The result is f32 if the fill value may not be representable in the input's sample type.
  ImageDesc output(ImageDesc input) const {
    if (fill == Border::zero && value != 0 && value != 1) input.format.sample = Sample::f32;
    return input.with_size(input.width + left + right + 2 * size, input.height + top + bottom + 2 * size);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    x -= left + size;
    y -= top + size;
    if (fill != Border::zero || (x >= 0 && y >= 0 && x < inner.width && y < inner.height)) return image(x, y);
    return inner.transparent() ? Rgba{} : keeping_alpha(splat(value), splat(1), inner.lanes());
  }
};

}  // namespace tt
