#pragma once

#include "kernels/filters/morphology/window_fold.hpp"
#include "kernels/filters/tone/normalize.hpp"

namespace tt {

struct AboveLevel {
  static constexpr bool keeps_unit_range = true;
  static constexpr bool monotonic = true;
  static constexpr bool channelwise = true;
  float level = 0.5F;

  TT_HD Rgba operator()(Rgba c) const {
    return each(c, [&](float v) { return v > level ? 1.0F : 0.0F; });
  }
};

/// Otsu's method: from a histogram, finds each channel's threshold with the largest between-class variance. The result
/// is one pixel.
struct OtsuLevels {
  static constexpr bool channelwise = true;

  static ImageDesc output(ImageDesc counts) { return counts.with_size(1, 1); }
  static float cost() { return 8 * ToneTiles::bins; }

  TT_HD static float level_of(const auto& counts, int lane) {
    const auto count = [&](int bin) { return static_cast<double>(lane_of(counts.stored(bin, 0), lane)); };
    double total = 0;
    double sum = 0;
    for (int bin = 0; bin < ToneTiles::bins; ++bin) total += count(bin), sum += count(bin) * bin;
    double below = 0;
    double sum_below = 0;
    double largest = 0;
    int best = 0;
    for (int bin = 0; bin < ToneTiles::bins; ++bin) {
      below += count(bin);
      sum_below += count(bin) * bin;
      const double gap = sum_below * total - sum * below;
      const double variance = below > 0 && below < total ? gap * gap / (below * (total - below)) : 0;
      if (variance > largest) largest = variance, best = bin;
    }
    return (static_cast<float>(best) + 0.5F) / 255;
  }

  TT_HD Rgba operator()(const auto& counts, int /*x*/, int /*y*/) const {
    return {level_of(counts, 0), level_of(counts, 1), level_of(counts, 2), level_of(counts, 3)};
  }
};

/// Thresholds against a second image minus an offset. That image has the same size, or is one pixel that is broadcast.
struct AboveImage {
  static constexpr bool local = true;
  static constexpr bool channelwise = true;
  static constexpr bool keeps_unit_range = true;
  float offset = 0;
  Input levels{};

  struct Structure {
    Lanes lanes;
    unsigned char one_pixel;
  } structure{};

  void prepare(const ImageDesc& input) {
    structure = {input.lanes(), static_cast<unsigned char>(!levels.desc.same_size(input))};
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba c = image(x, y);
    const Rgba own = structure.one_pixel != 0 ? image[levels].stored(0, 0) : image[levels](x, y);
    const Rgba level = structure.lanes <= Lanes::gray_alpha ? splat(own.r) : own;
    return keeping_alpha(each(c, level - offset, [](float v, float most) { return v > most ? 1.0F : 0.0F; }), c,
                         structure.lanes);
  }
};

struct Threshold {
  static constexpr About about{"threshold", "Colour", "Gives 1 where a channel is above a level, and 0 elsewhere."};
  static constexpr bool measures = true;
  using Passes = List<AboveLevel, OtsuLevels, AboveImage>;
  enum class Method : unsigned char { fixed, otsu, adaptive };
  float level = 0.5F;
  Method method = Method::fixed;
  int radius = 15;
  float offset = 0.02F;

  static constexpr void describe(auto& param) {
    param(&Threshold::level, {.key = "level",
                              .range = {-1e9, 1e9},
                              .slider = {0, 1},
                              .help = "For the fixed method: the highest value that gives 0."});
    param(&Threshold::method,
          {.key = "method",
           .choices = "fixed|otsu|adaptive",
           .help = "otsu finds each channel's level from 256 bins: the levels of u8, or else over the image's range. "
                   "adaptive compares with the mean of a square window."});
    param(&Threshold::radius, {.key = "radius",
                               .range = {1, 256},
                               .logarithmic = true,
                               .help = "For the adaptive method: the window is 2 radius + 1 wide."});
    param(&Threshold::offset, {.key = "offset",
                               .range = {-1e9, 1e9},
                               .slider = {-0.2, 0.2},
                               .help = "For the adaptive method: it is subtracted from the mean."});
  }

  int reach() const {
    if (method == Method::otsu) return whole_reach;
    return method == Method::adaptive ? radius : 0;
  }

  int plan(auto& passes, int image) const {
    if (method == Method::fixed) return passes.add(AboveLevel{level}, image);
    if (method == Method::adaptive) {
      const int means = passes.straight(passes.add(Box{{radius}, true}, image));
      return passes.add(AboveImage{offset}, image, &AboveImage::levels, means);
    }
    if (passes.desc(image).format.sample != Sample::u8) image = plan_own_range(passes, image);
    const int counts =
        plan_tone_counts(passes, image, ToneTiles::over(passes.desc(image), 1, ToneTiles::Channels::each));
    return passes.add(AboveImage{}, image, &AboveImage::levels, passes.add(OtsuLevels{}, counts));
  }
};

}  // namespace tt
