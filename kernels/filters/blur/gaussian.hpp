#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// Convolves rows, then columns, with the same symmetric taps.
struct SymmetricBlur {
  static constexpr bool channelwise = true;
  static constexpr int max_radius = 48;
  static constexpr bool averages = true;
  int radius = 0;
  Border border = Border::clamp;
  float taps[max_radius + 1]{};  ///< From the centre outwards.

  /// A normalised Gaussian that is truncated at `reach` from its centre. A tap that straddles the cut-off gets a
  /// partial weight.
  static SymmetricBlur gaussian(float sigma, float reach, Border border) {
    SymmetricBlur blur{.radius = static_cast<int>(ceilf(reach - 0.5F)), .border = border, .taps = {1}};
    float sum = 1;
    for (int i = 1; i <= blur.radius; ++i) {
      const auto x = static_cast<float>(i);
      blur.taps[i] = expf(-0.5F * (x / sigma) * (x / sigma)) * saturated(reach + 0.5F - x);
      sum += 2 * blur.taps[i];
    }
    for (float& tap : blur.taps) tap /= sum;
    return blur;
  }

  float cost() const { return static_cast<float>(4 * radius + 2); }

  TT_HD Rgba along(const auto& line, int i) const {
    Rgba sum = line(i) * taps[0];
    for (int k = 1; k <= radius; ++k) sum += line(i - k) * taps[k] + line(i + k) * taps[k];
    return sum;
  }
};

/// Downsamples by `factor` with a tent filter, and adds `margin` extra result pixels beyond each edge.
struct Reduce {
  static constexpr bool channelwise = true;
  static constexpr bool averages = true;
  int factor = 2;
  int margin = 0;
  Border border = Border::clamp;

  ImageDesc output(ImageDesc input) const {
    const auto side = [&](int before) { return (before - 1) / factor + 2 + 2 * margin; };
    return input.with_size(side(input.width), side(input.height));
  }
  float cost() const { return static_cast<float>((2 * factor - 1) * (factor + 1)); }

  /// The tent's weights are 1, 2, ... `factor` ... 2, 1 times this.
  TT_HD float unit() const { return 1 / static_cast<float>(factor * factor); }

  TT_HD Rgba along(const auto& line, int i) const {
    const float step = unit();
    Rgba sum{};
    for (int d = 1 - factor; d < factor; ++d)
      sum += line((i - margin) * factor + d) * (static_cast<float>(factor - greater(d, -d)) * step);
    return sum;
  }
};

/// Upsamples the result of a `Reduce` bilinearly to the original size.
struct Enlarge {
  static constexpr bool channelwise = true;
  int width = 0;
  int height = 0;
  float step = 1;  ///< The reciprocal of the downsampling factor.
  float margin = 0;

  ImageDesc output(ImageDesc input) const { return input.with_size(width, height); }
  static float cost() { return 4; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const float u = static_cast<float>(x) * step + margin;
    const float v = static_cast<float>(y) * step + margin;
    const int left = static_cast<int>(u);
    const int top = static_cast<int>(v);
    const auto row = [&](int j) { return mix(image(left, j), image(left + 1, j), u - static_cast<float>(left)); };
    return mix(row(top), row(top + 1), v - static_cast<float>(top));
  }
};

inline constexpr ParamSpec sigma_spec{.key = "sigma",
                                      .range = {0, 256},
                                      .slider = {0.3, 256},
                                      .logarithmic = true,
                                      .help = "The blur's standard deviation, in pixels."};

struct Gaussian {
  static constexpr About about{"gaussian", "Blur", "Gaussian blur, with a radius of ceil(3 sigma)."};
  static constexpr bool averages = true;
  using Passes = List<SymmetricBlur, Reduce, Enlarge>;
  float sigma = 2;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Gaussian::sigma, sigma_spec);
    param(&Gaussian::border, border_spec);
  }

  /// A downsampled blur reaches up to one sigma further, because of its tent filters.
  int reach() const { return static_cast<int>(ceilf((sigma < 7 ? 3 : 4) * sigma)); }

  int plan(auto& passes, int image) const {
    const float radius = ceilf(3 * sigma);
    const ImageDesc full = passes.desc(image);
    // Up to radius 32, tensor cores convolve opaque RGBA8 for less than downsampling it would cost.
    const bool plain_bytes = full.format.stored_like({Sample::u8, 4}) && !full.transparent();
    if (plain_bytes ? radius <= 32 : sigma < 7) {
      return passes.add(SymmetricBlur::gaussian(sigma, radius + 0.5F, border), image);
    }

    // Blur a downsampled image, in which sigma is 3.5 to 5.25 pixels. The two tent filters add some blur themselves.
    // Above a factor of 64, a GPU's blocks would mostly read pixels that overlap with other blocks.
    const float scale = lesser(floorf(sigma / 3.5F), 64.0F);
    const float tents_variance = (scale * scale - 1) / 3;
    const auto blur =
        SymmetricBlur::gaussian(sqrtf(sigma * sigma - tents_variance) / scale, (radius + 0.5F) / scale, Border::clamp);
    image = passes.add(blur, passes.add(Reduce{static_cast<int>(scale), blur.radius, border}, image));
    return passes.add(Enlarge{full.width, full.height, 1 / scale, static_cast<float>(blur.radius)}, image);
  }
};

}  // namespace tt
