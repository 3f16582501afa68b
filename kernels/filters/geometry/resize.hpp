#pragma once

#include "kernels/filter.hpp"

namespace tt {

enum class ResizeMethod : unsigned char { nearest, bilinear, bicubic, lanczos };

/// Resizes both axes. When shrinking, the kernel widens to cover the pixels that merge.
struct Resample {
  static constexpr bool channelwise = true;
  static constexpr bool averages = true;

  struct Axis {
    int from = 1;
    int to = 1;
    ResizeMethod method = ResizeMethod::bilinear;

    TT_HD float step() const { return static_cast<float>(from) / static_cast<float>(to); }
    TT_HD float widening() const { return greater(step(), 1.0F); }

    /// The filter's radius in source pixels: 1, 2 or 3 by method, widened when shrinking. An axis that keeps its size
    /// reads only the result's own pixel.
    TT_HD float reach() const { return from == to ? 0.5F : static_cast<float>(method) * widening(); }

    /// The filter's weight at distance `t`, which must be between 0 and the method's radius. The cubic is Catmull-Rom.
    TT_HD float weight(float t) const {
      if (method == ResizeMethod::bilinear) return 1 - t;
      if (method == ResizeMethod::bicubic)
        return t < 1 ? (1.5F * t - 2.5F) * t * t + 1 : ((2.5F - 0.5F * t) * t - 4) * t + 2;
      const float third = t * 1.04719755F;
      const float sine = sinf(third);
      return t < 1e-4F ? 1 : (3 - 4 * sine * sine) * sine * sine / (3 * third * third);
    }

    /// A result's centre in the source, split into an integer and a fraction because a float is too coarse in a large
    /// image.
    struct Window {
      int whole;
      float fraction;
      int first;  ///< The first source pixel that the result reads.
    };

    TT_HD Window window(int i) const {
      const int numerator = static_cast<int>((2U * i + 1) * from) - to;
      const int whole = numerator / (2 * to);
      const float fraction = static_cast<float>(numerator - whole * 2 * to) / static_cast<float>(2 * to);
      return {whole, fraction, whole + static_cast<int>(floorf(fraction - reach())) + 1};
    }

    /// Calls `tap(position, weight)` for each pixel that result `i` reads, and returns the sum of the weights.
    TT_HD float for_each_tap(int i, const auto& tap) const {
      const auto [whole, fraction, first] = window(i);
      const float narrowing = 1 / widening();
      const float end = fraction + reach();
      float total = 0;
      for (int d = first - whole; static_cast<float>(d) < end; ++d) {
        const float w = weight(fabsf(static_cast<float>(d) - fraction) * narrowing);
        tap(whole + d, w);
        total += w;
      }
      return total;
    }

    TT_HD Rgba along(const auto& line, int i) const {
      Rgba sum{};
      const float total = for_each_tap(i, [&](int position, float w) { sum += line(position) * w; });
      return sum * (1 / total);
    }
  };
  Axis across;
  Axis down;
  Border border = Border::clamp;

  ImageDesc output(ImageDesc input) const { return input.with_size(across.to, down.to); }
  Axis axis(bool vertical) const { return vertical ? down : across; }

  float cost() const {
    const auto reads = [](Axis first, Axis second) { return 2 * (first.reach() * second.step() + second.reach()); };
    return across.step() < down.step() ? reads(down, across) : reads(across, down);
  }
};

struct PickNearest {
  static constexpr bool channelwise = true;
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
  Input like{};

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
    param(
        &Resize::like,
        {.key = "like", .optional = true, .help = "An image whose size is used in place of width, height and scale."});
  }

  int plan(auto& passes, int image) const {
    const ImageDesc input = passes.desc(image);
    double factor = width > 0 ? 1.0 * width / input.width : scale;
    if (width == 0 && height > 0) factor = 1.0 * height / input.height;
    const auto side = [&](int given, int old) {
      return given > 0 ? given : static_cast<int>(clamped(old * factor + 0.5, 1.0, 1e9));
    };
    const Resample::Axis across{input.width, like.given() ? like.desc.width : side(width, input.width), method};
    const Resample::Axis down{input.height, like.given() ? like.desc.height : side(height, input.height), method};
    if (method == ResizeMethod::nearest)
      return passes.add(PickNearest{across.to, down.to, input.width, input.height}, image);
    return across.from == across.to && down.from == down.to ? image : passes.add(Resample{across, down, border}, image);
  }
};

}  // namespace tt
