#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Sobel {
  static constexpr About about{"sobel", "Edges", "The unscaled 3x3 gradient of each channel. Alpha passes through."};
  static constexpr bool measures = true;
  static constexpr bool channelwise = true;
  enum class Output : unsigned char { magnitude, x, y };
  Output part = Output::magnitude;
  Border border = Border::clamp;
  bool keeps_alpha = false;

  static constexpr void describe(auto& param) {
    param(&Sobel::part, {.key = "output",
                         .choices = "magnitude|x|y",
                         .help = "x and y are signed, so an integer result keeps only their positive half."});
    param(&Sobel::border, border_spec);
  }

  void prepare(const ImageDesc& input) { keeps_alpha = input.transparent(); }
  static int reach() { return 1; }
  static float cost() { return 9; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const auto across = [&](int row) { return image(x + 1, row) - image(x - 1, row); };
    const auto smooth = [&](int row) { return image(x - 1, row) + image(x + 1, row) + image(x, row) * 2; };
    const Rgba dx = across(y - 1) + across(y + 1) + across(y) * 2;
    const Rgba dy = smooth(y + 1) - smooth(y - 1);
    Rgba result = part == Output::x ? dx : dy;
    if (part == Output::magnitude) result = each(dx * dx + dy * dy, [](float v) { return fast_sqrt(v); });
    if (keeps_alpha) result.a = image(x, y).a;
    return result;
  }
};

}  // namespace tt
