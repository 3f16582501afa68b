#pragma once

#include "kernels/filters/tone/percentiles.hpp"

namespace tt {

/// Reduces blocks of pixels to their lowest and highest finite value, as two channels.
struct FoldRange {
  int across = 1;
  int down = 1;
  int channels = 0;  ///< The image's channel count, or 0 if the input is the result of an earlier `FoldRange`.
  int width = 0;
  int height = 0;

  void prepare(const ImageDesc& input) {
    width = input.width;
    height = input.height;
  }

  ImageDesc output(ImageDesc input) const {
    return {divide_up(input.width, across), divide_up(input.height, down), {Sample::f32, 2}};
  }
  float cost() const { return static_cast<float>(lesser(across, width) * lesser(down, height)); }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    float low = largest_float;
    float high = -largest_float;
    for (int row = y * down; row < lesser((y + 1) * down, height); ++row) {
      for (int column = x * across; column < lesser((x + 1) * across, width); ++column) {
        const Rgba c = image(column, row);
        if (channels == 0) low = lesser(low, c.r), high = greater(high, c.g);
        for_each_finite(c, channels, [&](float v) { low = lesser(low, v), high = greater(high, v); });
      }
    }
    return {low, high, 0, 1};
  }
};

/// Maps the two values in the one pixel of `bounds` to 0 and 1. If they are equal, it only subtracts them.
struct Stretch {
  static constexpr bool local = true;
  Input bounds{};
  Lanes structure = Lanes::four;

  struct Header {
    float low;
    float scale;
  };

  void prepare(const ImageDesc& input) { structure = input.lanes(); }

  TT_HD Header header(const auto& image) const {
    const Rgba range = image[bounds].stored(0, 0);
    return {range.r, range.g > range.r ? 1 / (range.g - range.r) : 1};
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const { return (*this)(image, x, y, header(image)); }

  TT_HD Rgba operator()(const auto& image, int x, int y, const Header& range) const {
    const Rgba c = image(x, y);
    return keeping_alpha((c - range.low) * range.scale, c, structure);
  }
};

/// Stretches the image so that its finite values span 0..1.
int plan_own_range(auto& passes, int image) {
  constexpr int all = 1 << 15;
  // The first reduction goes down columns, so that neighbouring threads read neighbouring pixels.
  int range = passes.add(FoldRange{1, 32, colour_channels(passes.desc(image).lanes())}, image);
  range = passes.add(FoldRange{16, 4}, passes.add(FoldRange{16, 4}, range));
  return passes.add(Stretch{}, image, &Stretch::bounds, passes.add(FoldRange{all, all}, range));
}

struct Standardize {
  static constexpr bool local = true;
  Rgba mean{};
  Rgba scale{};
  bool same_for_all = false;
  Lanes structure = Lanes::four;

  bool channelwise() const { return same_for_all; }
  static Colour result_colour(Colour /*own*/) { return plain_data; }
  void prepare(const ImageDesc& input) { structure = input.lanes(); }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba c = image(x, y);
    return keeping_alpha((c - mean) * scale, c, structure);
  }
};

struct Normalize {
  static constexpr About about{"normalize", "Tone",
                               "Stretches the image's range or two percentiles to 0..1, or gives (value - mean) / "
                               "deviation. NaN and infinity do not count."};
  using Passes = List<FoldRange, Stretch, Standardize, CountDigits, ChooseDigits, InterpolateRanks>;
  float low = 0;
  float high = 100;
  Matrix<4> mean{1, 1, {0}};
  Matrix<4> deviation{1, 1, {0}};

  static constexpr void describe(auto& param) {
    param(&Normalize::low, {.key = "low",
                            .range = {0, 100},
                            .help = "The percentile that becomes 0, of all channels together. 0 is the lowest value."});
    param(&Normalize::high,
          {.key = "high", .range = {0, 100}, .help = "The percentile that becomes 1. Values beyond are not clipped."});
    param(
        &Normalize::mean,
        {.key = "mean", .range = {-1e9, 1e9}, .help = "One number, or one for each channel. Integers count as 0..1."});
    param(&Normalize::deviation, {.key = "deviation",
                                  .range = {0, 1e9},
                                  .help = "Likewise. With it the result is f32. 0 uses low and high instead."});
  }

  static int count(const Matrix<4>& numbers) { return numbers.rows * numbers.columns; }

  static Rgba lanes_of(const Matrix<4>& numbers) {
    const auto at = [&](int lane) { return numbers.values[lane < count(numbers) ? lane : 0]; };
    return {at(0), at(1), at(2), at(3)};
  }

  bool has_deviation() const { return dot(lanes_of(deviation), splat(1)) > 0; }
  ResultScale result_scale() const { return has_deviation() ? ResultScale::unbounded : ResultScale::unit; }
  int reach() const { return has_deviation() ? 0 : whole_reach; }

  const char* value_error() const {
    const Rgba all = lanes_of(deviation);
    if (low >= high) return "low must be below high";
    if (!has_deviation())
      return dot(lanes_of(mean), lanes_of(mean)) > 0 ? "mean needs a deviation, such as 1" : nullptr;
    if (low > 0 || high < 100) return "give either low and high, or mean and deviation";
    return lesser(lesser(all.r, all.g), lesser(all.b, all.a)) > 0 ? nullptr : "every deviation must be above 0";
  }

  const char* input_error(const ImageDesc& input) const {
    const auto fits = [&](int numbers) { return numbers == 1 || numbers == colour_channels(input.lanes()); };
    return fits(count(mean)) && fits(count(deviation))
               ? nullptr
               : "mean and deviation each need one number, or one for each channel other than alpha";
  }

  int plan(auto& passes, int image) const {
    if (has_deviation()) {
      const Rgba divisor = lanes_of(deviation);
      const Rgba scale{1 / divisor.r, 1 / divisor.g, 1 / divisor.b, 1 / divisor.a};
      return passes.add(Standardize{lanes_of(mean), scale, count(mean) * count(deviation) == 1}, image);
    }
    if (low == 0 && high == 100) return plan_own_range(passes, image);
    return passes.add(Stretch{}, image, &Stretch::bounds, plan_percentiles(passes, image, low, high));
  }
};

}  // namespace tt
