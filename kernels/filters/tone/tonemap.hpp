#pragma once

#include "core/pixels/colour_transform.hpp"
#include "kernels/filter.hpp"

namespace tt {

struct Tonemap {
  static constexpr About about{"tonemap", "Tone",
                               "Brings linear light of any brightness into 0..1. PQ and HLG are decoded first."};
  static constexpr bool keeps_unit_range = true;
  static constexpr bool monotonic = true;
  static constexpr bool channelwise = true;
  enum class Curve : unsigned char { aces, reinhard };
  Curve curve = Curve::aces;
  float stops = 0;
  float gain = 1;
  float terms[5]{};  ///< The coefficients a to e of the curve v (a v + b) / (v (c v + d) + e).

  static constexpr void describe(auto& param) {
    param(&Tonemap::curve, {.key = "curve",
                            .choices = "aces|reinhard",
                            .help = "aces is Narkowicz's fit of the filmic curve; reinhard is v / (1 + v)."});
    param(&Tonemap::stops, {.key = "stops", .range = {-20, 20}, .slider = {-5, 5}, .help = "Gain before the curve."});
  }

  static Colour reads_as(Colour own) { return own.hdr() ? with_transfer(own, Transfer::linear) : own; }

  void prepare(const ImageDesc& /*input*/) {
    constexpr float curves[2][5]{{2.51F, 0.03F, 2.43F, 0.59F, 0.14F}, {0, 1, 0, 1, 1}};
    memcpy(terms, curves[static_cast<int>(curve)], sizeof(terms));
    gain = exp2f(stops);
  }

  TT_HD Rgba operator()(Rgba c) const {
    return each(c * gain, [&](float light) {
      const float v = fast_min(fast_max(light, 0), 1e9F);
      return fast_min(v * (terms[0] * v + terms[1]) * fast_reciprocal(v * (terms[2] * v + terms[3]) + terms[4]), 1);
    });
  }
};

}  // namespace tt
