#pragma once

#include "kernels/filters/blur/gaussian.hpp"

namespace tt {

/// Extracts the light above a threshold, as an image without alpha. Transparent pixels contribute none.
struct Highlights {
  static constexpr bool channelwise = true;
  float threshold = 0;
  bool transparent = false;

  void prepare(const ImageDesc& input) { transparent = input.transparent(); }

  static ImageDesc output(ImageDesc input) {
    return input.alpha == Alpha::none ? input : input.with_channels(input.format.channels - 1);
  }

  TT_HD Rgba operator()(Rgba c) const {
    const float share = transparent ? c.a : 1.0F;
    return each(c, [&](float v) { return fast_max(v - threshold, 0) * share; });
  }
};

struct AddGlow {
  static constexpr bool channelwise = true;
  static constexpr bool sets_alpha = true;
  float amount = 0;
  Input original{};

  ImageDesc output(ImageDesc /*glow*/) const { return original.desc; }

  TT_HD Rgba operator()(Rgba glow, const auto& at) const {
    return at(original) + Rgba{glow.r, glow.g, glow.b, original.desc.lanes() == Lanes::four ? glow.a : 0.0F} * amount;
  }
};

struct Bloom {
  static constexpr About about{"bloom", "Blur", "Adds a Gaussian glow of what is brighter than a threshold."};
  using Passes = List<Highlights, AddGlow>;
  float threshold = 0.8F;
  float sigma = 20;
  float amount = 0.8F;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Bloom::threshold,
          {.key = "threshold", .range = {0, 1e9}, .slider = {0, 2}, .help = "What a channel has above this glows."});
    param(&Bloom::sigma, sigma_spec);
    param(&Bloom::amount,
          {.key = "amount", .range = {0, 100}, .slider = {0, 4}, .help = "The share of the glow that is added."});
    param(&Bloom::border, border_spec);
  }

  int reach() const { return Gaussian{sigma}.reach(); }

  int plan(auto& passes, int image) const {
    const int glow = Gaussian{sigma, border}.plan(passes, passes.add(Highlights{threshold}, image));
    return passes.add(AddGlow{amount}, glow, &AddGlow::original, image);
  }
};

}  // namespace tt
