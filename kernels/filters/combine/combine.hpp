#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// An image parameter's pixel, as a value for each lane. One channel applies to all, and `missing` fills what it lacks.
TT_HD Rgba operand(const auto& at, const Input& input, float missing) {
  const Lanes lanes = input.desc.lanes();
  Rgba values = at(input);
  if (lanes != Lanes::four) values.a = lanes <= Lanes::gray_alpha ? values.r : missing;
  if (lanes == Lanes::pair) values.b = missing;
  return values;
}

struct Multiply {
  static constexpr About about{"multiply", "Combine", "Multiplies by a second image of the same size."};
  Input with{};

  static constexpr void describe(auto& param) {
    param(&Multiply::with, {.key = "with", .help = "The factors. One channel applies to every colour channel."});
  }

  TT_HD Rgba operator()(Rgba c, const auto& at) const { return c * operand(at, with, 1); }
};

struct Difference {
  static constexpr About about{"difference", "Combine",
                               "The absolute difference from a second image of the same size."};
  static constexpr ParamSpec gain_spec{.key = "gain",
                                       .range = {0, 1e9},
                                       .slider = {1, 1000},
                                       .logarithmic = true,
                                       .help = "Makes small differences visible."};
  Input with{};
  float gain = 1;

  static constexpr void describe(auto& param) {
    param(&Difference::with, {.key = "with", .help = "The other image. One channel applies to every colour channel."});
    param(&Difference::gain, gain_spec);
  }

  TT_HD Rgba operator()(Rgba c, const auto& at) const {
    return each(c - operand(at, with, 0), [&](float v) { return fabsf(v) * gain; });
  }
};

/// A gather, though it reads no neighbour: as a step, its modes would be compiled into every kernel.
struct Blend {
  static constexpr About about{"blend", "Combine", "Lays a second image of the same size over this one."};
  enum class Mode : unsigned char { normal, add, subtract, multiply, screen, overlay, darken, lighten };
  Input with{};
  Mode mode = Mode::normal;
  float amount = 0.5F;
  Input mask{};
  Lanes lanes = Lanes::four;

  static constexpr void describe(auto& param) {
    param(&Blend::with, {.key = "with", .help = "The upper image. Its alpha, if it has one, scales the amount."});
    param(&Blend::mode, {.key = "mode",
                         .choices = "normal|add|subtract|multiply|screen|overlay|darken|lighten",
                         .help = "How the two values are combined."});
    param(&Blend::amount, {.key = "amount",
                           .range = {-100, 100},
                           .slider = {0, 1},
                           .help = "0 keeps this image, and 1 gives the combination."});
    param(&Blend::mask, {.key = "mask", .optional = true, .help = "Its first channel scales the amount."});
  }

  const char* input_error(const ImageDesc& input) const {
    const bool fit = with.desc.same_size(input) && (!mask.given() || mask.desc.same_size(input));
    return fit ? nullptr : "its images must be the same size";
  }

  static int reach() { return 0; }
  void prepare(const ImageDesc& input) { lanes = input.lanes(); }

  TT_HD float combined(float a, float b) const {
    switch (mode) {
      case Mode::normal: return b;
      case Mode::add: return a + b;
      case Mode::subtract: return a - b;
      case Mode::multiply: return a * b;
      case Mode::screen: return a + b - a * b;
      case Mode::overlay: return a < 0.5F ? 2 * a * b : 1 - 2 * (1 - a) * (1 - b);
      case Mode::darken: return lesser(a, b);
      default: return greater(a, b);
    }
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba c = image(x, y);
    const Rgba upper = image[with](x, y);
    const float share =
        amount * (mask.given() ? image[mask](x, y).r : 1.0F) * (with.desc.transparent() ? upper.a : 1.0F);
    Rgba result =
        each(c, operand([&](Input) { return upper; }, with, 0), [&](float a, float b) { return combined(a, b); });
    if (lanes <= Lanes::gray_alpha && with.desc.lanes() > Lanes::gray_alpha) result = splat(luma(result));
    result = mix(c, result, share);
    return {result.r, result.g, result.b, lanes == Lanes::four ? result.a : c.a};
  }
};

}  // namespace tt
