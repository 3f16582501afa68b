#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Levels {
  static constexpr About about{"levels", "Colour", "Maps one range of values to another, with a gamma. Nothing clips."};
  static constexpr bool monotonic = true;
  static constexpr bool channelwise = true;
  float black = 0;
  float white = 1;
  float gamma = 1;
  float out_black = 0;
  float out_white = 1;
  float scale = 1;
  float exponent = 1;

  static constexpr void describe(auto& param) {
    const auto level = [](const char* key, const char* help) {
      return ParamSpec{.key = key, .range = {-1e9, 1e9}, .slider = {0, 1}, .help = help};
    };
    param(&Levels::black, level("black", "The value that becomes out_black."));
    param(&Levels::white, level("white", "The value that becomes out_white."));
    param(&Levels::gamma,
          {.key = "gamma", .range = {0.1, 10}, .logarithmic = true, .help = "Above 1 brightens the middle tones."});
    param(&Levels::out_black, level("out_black", "The low end of the result."));
    param(&Levels::out_white, level("out_white", "The high end of the result."));
  }

  const char* value_error() const { return black == white ? "black and white must differ" : nullptr; }

  void prepare(const ImageDesc& /*input*/) {
    scale = 1 / (white - black);
    exponent = 1 / gamma;
  }

  TT_HD Rgba operator()(Rgba c) const {
    return each((c - black) * scale, [&](float v) {
      const float curved = exponent == 1 ? v : copysignf(fast_pow(fabsf(v), exponent), v);
      return out_black + curved * (out_white - out_black);
    });
  }
};

}  // namespace tt
