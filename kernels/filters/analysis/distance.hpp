// The exact Euclidean distance transform, as a sequence of gathers.
//
// First each pixel finds the nearest zero in its own row, through bit masks of 16 pixels. Then it finds the row whose
// zero is nearest overall. Down a column, the index of that row never decreases. So it is found for every 256th pixel
// first, and each finer level searches only between the results of the coarser samples above and below.
#pragma once

#include "kernels/filters/analysis/mask.hpp"

namespace tt {

/// The distance that means no zero was found. It exceeds the distance between any two pixels, yet its square plus the
/// square of a height fits in 32 bits.
inline constexpr int no_zero = 46341;

/// Packs each 16 pixels of a row into a bit mask, with a bit set for each zero pixel.
struct PackZeros {
  static constexpr int bits = 16;
  int width = 0;
  Lanes lanes = Lanes::gray;

  void prepare(const ImageDesc& input) {
    width = input.width;
    lanes = input.lanes();
  }

  static ImageDesc output(ImageDesc input) { return {divide_up(input.width, bits), input.height, {Sample::f32, 1}}; }
  static float cost() { return bits; }

  // A float's exponent is the position of its highest set bit.
  TT_HD static int highest(int mask) { return (bits_as<int>(static_cast<float>(mask)) >> 23) - 127; }
  TT_HD static int lowest(int mask) { return highest(mask & -mask); }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    int mask = 0;
    TT_UNROLL
    for (int i = 0; i < bits; ++i) mask |= x * bits + i < width && is_zero(image(x * bits + i, y), lanes) ? 1 << i : 0;
    return splat(static_cast<float>(mask));
  }
};

/// For each bit mask, outputs the mask and the columns of the nearest zeros to its left and to its right.
struct FindZerosBeside {
  int count = 0;

  void prepare(const ImageDesc& masks) { count = masks.width; }
  static ImageDesc output(ImageDesc masks) { return masks.with_channels(3); }
  float cost() const { return static_cast<float>(count); }

  TT_HD Rgba operator()(const auto& masks, int x, int y) const {
    const auto nearest = [&](int step) {
      for (int i = x + step; i >= 0 && i < count; i += step) {
        if (const auto mask = static_cast<int>(masks(i, y).r); mask != 0)
          return static_cast<float>(i * PackZeros::bits +
                                    (step < 0 ? PackZeros::highest(mask) : PackZeros::lowest(mask)));
      }
      return static_cast<float>(2 * step * no_zero);
    };
    return {masks(x, y).r, nearest(-1), nearest(1), 1};
  }
};

/// The distance to the nearest zero of the same row, or `no_zero`.
struct DistanceInRow {
  int width = 0;

  ImageDesc output(ImageDesc masks) const { return {width, masks.height, {Sample::f32, 1}}; }

  TT_HD Rgba operator()(const auto& masks, int x, int y) const {
    const Rgba around = masks(x / PackZeros::bits, y);
    const int bit = x % PackZeros::bits;
    const int before = static_cast<int>(around.r) & ((2 << bit) - 1);
    const int after = static_cast<int>(around.r) >> bit;
    const int left = before != 0 ? bit - PackZeros::highest(before) : x - static_cast<int>(around.g);
    const int right = after != 0 ? PackZeros::lowest(after) : static_cast<int>(around.b) - x;
    return splat(static_cast<float>(lesser(lesser(left, right), +no_zero)));
  }
};

/// For every `stride`th row and the last row, finds the first row that contains a nearest zero. With a stride of 1 it
/// outputs the distance instead.
struct FindNearestRows {
  static constexpr int refinement = 4;
  int stride = 1;
  Input coarser{};  ///< This pass's result at `refinement` times the stride. The coarsest level has none.
  int height = 0;

  void prepare(const ImageDesc& input) { height = input.height; }
  ImageDesc output(ImageDesc input) const {
    return input.with_size(input.width, divide_up(input.height - 1, stride) + 1);
  }
  float cost() const { return static_cast<float>(coarser.given() ? refinement * stride + 3 : height); }

  TT_HD Rgba operator()(const auto& in_rows, int x, int sample) const {
    const int y = lesser(sample * stride, height - 1);
    const auto in_own_row = static_cast<int>(in_rows.stored(x, y).r);
    int first = greater(y - in_own_row, 0);
    int last = lesser(y + in_own_row, height - 1);
    if (coarser.given()) {
      const int above = y / (refinement * stride);
      first = greater(first, static_cast<int>(in_rows[coarser].stored(x, above).r));
      last = lesser(last, static_cast<int>(in_rows[coarser].stored(x, lesser(above + 1, coarser.desc.height - 1)).r));
    }
    unsigned least = ~0U;
    int nearest = y;
    for (int row = first; row <= last; ++row) {
      const auto across = static_cast<unsigned>(in_rows.stored(x, row).r);
      const unsigned squared = across * across + (row - y) * (row - y);
      if (squared < least) least = squared, nearest = row;
    }
    if (stride > 1) return splat(static_cast<float>(nearest));
    return splat(least < 1U * no_zero * no_zero ? sqrtf(static_cast<float>(least)) : bits_as<float>(0x7F800000));
  }
};

struct Distance {
  static constexpr About about{"distance", "Analysis",
                               "The exact Euclidean distance to the nearest pixel whose channels are all 0, as f32. It "
                               "is infinite if there is none."};
  static constexpr bool measures = true;
  using Passes = List<PackZeros, FindZerosBeside, DistanceInRow, FindNearestRows>;

  static constexpr void describe(auto& /*param*/) {}
  static ResultScale result_scale() { return ResultScale::unbounded; }

  static int plan(auto& passes, int image) {
    constexpr int coarsest = 256;
    const int masks = passes.add(FindZerosBeside{}, passes.add(PackZeros{}, image));
    const int in_rows = passes.add(DistanceInRow{passes.desc(image).width}, masks);
    int found = passes.add(FindNearestRows{coarsest}, in_rows);
    for (int stride = coarsest; (stride /= FindNearestRows::refinement) > 0;)
      found = passes.add(FindNearestRows{stride}, in_rows, &FindNearestRows::coarser, found);
    return found;
  }
};

}  // namespace tt
