#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// Expands an image parameter's pixel to a value for each lane. A single channel is broadcast, and `missing` fills the
/// lanes that the image lacks.
TT_HD Rgba operand(Rgba values, Lanes lanes, float missing) {
  if (lanes != Lanes::four) values.a = lanes <= Lanes::gray_alpha ? values.r : missing;
  if (lanes == Lanes::pair) values.b = missing;
  return values;
}

struct Multiply {
  static constexpr About about{"multiply", "Combine", "Multiplies by a second image of the same size."};
  static constexpr bool channelwise = true;
  Input with{};
  Lanes structure = Lanes::four;  ///< The channel layout of `with`.

  static constexpr void describe(auto& param) {
    param(&Multiply::with, {.key = "with", .help = "The factors. One channel applies to every colour channel."});
  }

  void prepare(const ImageDesc& /*input*/) { structure = with.desc.lanes(); }

  TT_HD Rgba operator()(Rgba c, const auto& at) const { return c * operand(at(with), structure, 1); }
};

struct Difference {
  static constexpr About about{"difference", "Combine",
                               "The absolute difference from a second image of the same size."};
  static constexpr bool measures = true;
  static constexpr bool channelwise = true;
  static constexpr ParamSpec gain_spec{.key = "gain",
                                       .range = {0, 1e9},
                                       .slider = {1, 1000},
                                       .logarithmic = true,
                                       .help = "Makes small differences visible."};
  Input with{};
  float gain = 1;
  Lanes structure = Lanes::four;  ///< The channel layout of `with`.

  static constexpr void describe(auto& param) {
    param(&Difference::with,
          {.key = "with", .help = "The other image. One channel applies to every colour channel.", .picture = true});
    param(&Difference::gain, gain_spec);
  }

  void prepare(const ImageDesc& /*input*/) { structure = with.desc.lanes(); }

  TT_HD Rgba operator()(Rgba c, const auto& at) const {
    return each(c - operand(at(with), structure, 0), [&](float v) { return fabsf(v) * gain; });
  }
};

struct Blend {
  static constexpr About about{"blend", "Combine", "Lays a second image of the same size over this one."};
  static constexpr bool local = true;
  enum class Mode : unsigned char { normal, add, subtract, multiply, screen, overlay, darken, lighten };
  Input with{};
  Mode mode = Mode::normal;
  float amount = 0.5F;
  Input mask{};

  struct Structure {
    Mode mode;
    Lanes lanes;
    Lanes upper_lanes;
    unsigned char masked;
  } structure{};

  static constexpr void describe(auto& param) {
    param(&Blend::with,
          {.key = "with", .help = "The upper image. Its alpha, if it has one, scales the amount.", .picture = true});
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
  bool channelwise() const { return !mask.given() || mask.desc.format.channels == 1; }
  void prepare(const ImageDesc& input) {
    structure = {mode, input.lanes(), with.desc.lanes(), static_cast<unsigned char>(mask.given())};
  }

  TT_HD Rgba combined(Rgba lower, Rgba upper) const {
    switch (structure.mode) {
      case Mode::normal: return upper;
      case Mode::add: return lower + upper;
      case Mode::subtract: return lower - upper;
      case Mode::multiply: return lower * upper;
      case Mode::screen: return lower + upper - lower * upper;
      case Mode::overlay:
        return each(lower, upper, [](float a, float b) { return a < 0.5F ? 2 * a * b : 1 - 2 * (1 - a) * (1 - b); });
      case Mode::darken: return each(lower, upper, [](float a, float b) { return lesser(a, b); });
      default: return each(lower, upper, [](float a, float b) { return greater(a, b); });
    }
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba c = image(x, y);
    const Rgba upper = image[with](x, y);
    const Lanes lanes = structure.lanes;
    const Lanes upper_lanes = structure.upper_lanes;
    const bool transparent = upper_lanes == Lanes::gray_alpha || upper_lanes == Lanes::rgba;
    const float share = amount * (structure.masked != 0 ? image[mask](x, y).r : 1.0F) * (transparent ? upper.a : 1.0F);
    Rgba result = combined(c, operand(upper, upper_lanes, 0));
    if (lanes <= Lanes::gray_alpha && upper_lanes > Lanes::gray_alpha) result = splat(luma(result));
    result = mix(c, result, share);
    return {result.r, result.g, result.b, lanes == Lanes::four ? result.a : c.a};
  }
};

}  // namespace tt
