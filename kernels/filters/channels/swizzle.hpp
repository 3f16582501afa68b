#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Swizzle {
  static constexpr About about{"swizzle", "Channels", "Reorders, repeats, adds or drops channels."};
  static constexpr bool sets_alpha = true;
  Text<4> order{"bgra"};
  char lanes[4]{};

  static constexpr void describe(auto& param) {
    param(&Swizzle::order,
          {.key = "order", .help = "One of r, g, b, a, 0 and 1 for each channel of the result. A missing alpha is 1."});
  }

  const char* value_error() const {
    bool valid = order.size() > 0;
    for (int i = 0; i < order.size(); ++i) {
      const char c = order.letters[i];
      valid = valid && (c == 'r' || c == 'g' || c == 'b' || c == 'a' || c == '0' || c == '1');
    }
    return valid ? nullptr : "order must be one to four of r, g, b, a, 0 and 1";
  }

  /// The last of two or four channels is alpha if it is taken from an alpha, present or missing.
  ImageDesc output(ImageDesc input) const {
    const int count = order.size();
    const char last = order.letters[count - 1];
    const bool is_data = input.lanes() == Lanes::four || input.lanes() == Lanes::pair;
    if (count % 2 != 0 || is_data || (last != 'a' && last != '1')) return input.with_channels(count);
    return input.with_channels(count, last == 'a' && input.transparent() ? input.alpha : Alpha::opaque);
  }

  void prepare(const ImageDesc& input) {
    const bool gray = output(input).lanes() <= Lanes::gray_alpha;
    for (int i = 0; i < 3; ++i) lanes[i] = order.letters[gray ? 0 : i];
    lanes[3] = order.letters[gray ? 1 : 3];
  }

  TT_HD Rgba operator()(Rgba c) const {
    const auto pick = [&](char letter) {
      float value = letter == '1' ? 1.0F : 0.0F;
      value = letter == 'r' ? c.r : value;
      value = letter == 'g' ? c.g : value;
      value = letter == 'b' ? c.b : value;
      return letter == 'a' ? c.a : value;
    };
    return {pick(lanes[0]), pick(lanes[1]), pick(lanes[2]), pick(lanes[3])};
  }
};

}  // namespace tt
