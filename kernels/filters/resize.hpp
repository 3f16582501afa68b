#pragma once

#include "kernels/filter.hpp"

namespace tt {

enum class ResizeMethod : unsigned char { nearest, bilinear, bicubic, lanczos };

/// Resizes one axis. When shrinking, the kernel widens to cover the pixels that merge.
struct Resample {
  static constexpr bool averages = true;
  bool vertical = false;
  int from = 1;
  int to = 1;
  ResizeMethod method = ResizeMethod::bilinear;
  Border border = Border::clamp;

  ImageDesc output(ImageDesc input) const {
    return vertical ? input.with_size(input.width, to) : input.with_size(to, input.height);
  }
  TT_HD float widening() const { return greater(static_cast<float>(from) / static_cast<float>(to), 1.0F); }
  TT_HD float reach() const { return static_cast<float>(method) * widening(); }  // The methods reach 1, 2 and 3 pixels.
  float cost() const { return 2 * reach(); }

  /// `t` is not negative, and within the method's reach. The cubic is Catmull and Rom's.
  TT_HD float weight(float t) const {
    if (method == ResizeMethod::bilinear) return 1 - t;
    if (method == ResizeMethod::bicubic)
      return t < 1 ? (1.5F * t - 2.5F) * t * t + 1 : ((2.5F - 0.5F * t) * t - 4) * t + 2;
    const float third = t * 1.04719755F;
    const float sine = sinf(third);
    return t < 1e-4F ? 1 : (3 - 4 * sine * sine) * sine * sine / (3 * third * third);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    // The centre is split into a whole part and a fraction, as a float alone is too coarse in a large image.
    const int twice_to = 2 * to;
    const int numerator = static_cast<int>((2U * (vertical ? y : x) + 1) * from) - to;
    const int whole = numerator / twice_to;
    const float fraction = static_cast<float>(numerator - whole * twice_to) / static_cast<float>(twice_to);
    const float narrowing = 1 / widening();
    Rgba sum{};
    float total = 0;
    for (auto d = static_cast<int>(floorf(fraction - reach())) + 1; static_cast<float>(d) < fraction + reach(); ++d) {
      const float w = weight(fabsf(static_cast<float>(d) - fraction) * narrowing);
      sum += image(vertical ? x : whole + d, vertical ? whole + d : y) * w;
      total += w;
    }
    return sum * (1 / total);
  }
};

struct PickNearest {
  static constexpr bool picks = true;
  int width = 1;
  int height = 1;
  int from_width = 1;
  int from_height = 1;

  ImageDesc output(ImageDesc input) const { return input.with_size(width, height); }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const auto under = [](unsigned i, unsigned from, unsigned to) {
      return static_cast<int>((2 * i + 1) * from / (2 * to));
    };
    return image(under(x, from_width, width), under(y, from_height, height));
  }
};

struct Resize {
  static constexpr About about{"resize", "Geometry",
                               "Changes the size. Shrinking is antialiased, unless the method is nearest."};
  static constexpr bool averages = true;
  using Passes = List<Resample, PickNearest>;
  int width = 0;
  int height = 0;
  float scale = 0.5F;
  ResizeMethod method = ResizeMethod::bilinear;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Resize::width, side_spec("width", "0 follows from the height, keeping the shape."));
    param(&Resize::height, side_spec("height", "0 follows from the width."));
    param(&Resize::scale, {.key = "scale",
                           .range = {1e-5, 1e5},
                           .slider = {0.05, 4},
                           .logarithmic = true,
                           .help = "Used if width and height are both 0."});
    param(&Resize::method, {.key = "method",
                            .choices = "nearest|bilinear|bicubic|lanczos",
                            .help = "bicubic is Catmull-Rom, and lanczos has three lobes."});
    param(&Resize::border, border_spec);
  }

  int plan(auto& passes, int image) const {
    const ImageDesc input = passes.desc(image);
    double factor = width > 0 ? 1.0 * width / input.width : scale;
    if (width == 0 && height > 0) factor = 1.0 * height / input.height;
    const auto side = [&](int given, int old) {
      return given > 0 ? given : static_cast<int>(clamped(old * factor + 0.5, 1.0, 1e9));
    };
    const Resample across{false, input.width, side(width, input.width), method, border};
    const Resample down{true, input.height, side(height, input.height), method, border};
    if (method == ResizeMethod::nearest)
      return passes.add(PickNearest{across.to, down.to, input.width, input.height}, image);

    const auto add = [&](const Resample& axis, int from) {
      return axis.from == axis.to ? from : passes.add(axis, from);
    };
    const bool down_first = 1.0 * down.to * across.from <= 1.0 * across.to * down.from;  // The smaller image between.
    return down_first ? add(across, add(down, image)) : add(down, add(across, image));
  }
};

}  // namespace tt
