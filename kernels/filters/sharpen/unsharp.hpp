#pragma once

#include "kernels/filters/blur/gaussian.hpp"

namespace tt {

/// The sharpening step of unsharp masking. Its main input is the blurred image, so that it fuses with the blur.
struct Sharpen {
  static constexpr bool channelwise = true;
  static constexpr bool sets_alpha = true;
  float amount = 0;
  float threshold = 0;
  Input original{};

  ImageDesc output(ImageDesc /*blurred*/) const { return original.desc; }

  TT_HD float sharpened(float value, float blurred) const {
    const float detail = value - blurred;
    return fabsf(detail) < threshold ? value : value + amount * detail;
  }

  TT_HD Rgba operator()(Rgba blurred, const auto& at) const {
    const Rgba c = at(original);
    const Rgba result = each(c, blurred, [&](float value, float mean) { return sharpened(value, mean); });
    return {result.r, result.g, result.b, original.desc.lanes() == Lanes::four ? result.a : c.a};
  }
};

struct Unsharp {
  static constexpr About about{"unsharp", "Sharpen", "Adds the difference between the image and its Gaussian blur."};
  using Passes = List<Sharpen>;
  float sigma = 1.5F;
  float amount = 0.8F;
  float threshold = 0;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Unsharp::sigma, sigma_spec);
    param(&Unsharp::amount,
          {.key = "amount", .range = {0, 100}, .slider = {0, 4}, .help = "The share of the difference that is added."});
    param(&Unsharp::threshold, {.key = "threshold",
                                .range = {0, 1e9},
                                .slider = {0, 0.2},
                                .help = "Smaller differences, such as noise, are left alone."});
    param(&Unsharp::border, border_spec);
  }

  int reach() const { return Gaussian{sigma}.reach(); }

  int plan(auto& passes, int image) const {
    const int blurred = passes.straight(Gaussian{sigma, border}.plan(passes, image));
    return passes.add(Sharpen{amount, threshold}, blurred, &Sharpen::original, image);
  }
};

}  // namespace tt
