#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Grayscale {
  static constexpr About about{"grayscale", "Channels", "Gives one channel, the weighted sum of red, green and blue."};
  enum class Weights : unsigned char { rec709, rec601 };
  Weights weights = Weights::rec709;

  static constexpr void describe(auto& param) {
    param(&Grayscale::weights, {.key = "weights", .choices = "rec709|rec601", .help = "OpenCV uses rec601."});
  }

  TT_HD static ImageDesc output(ImageDesc input) { return input.with_channels(1); }

  TT_HD Rgba operator()(Rgba c) const {
    const float sum = weights == Weights::rec709 ? luma(c) : 0.299F * c.r + 0.587F * c.g + 0.114F * c.b;
    return splat(c.r == c.g && c.g == c.b ? c.g : sum);
  }
};

}  // namespace tt
