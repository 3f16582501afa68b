// Dilation and erosion by a square, which is separable, or by a disc. A disc is reduced row by row, and each row from a
// few precomputed maxima or minima of runs of 4, 16 or 64 pixels. So its cost grows with the radius, not with the area.
#pragma once

#include "kernels/filters/morphology/window_fold.hpp"

namespace tt {

TT_HD Rgba extreme(Rgba a, Rgba b, bool largest) { return largest ? Dilate::combine(a, b) : Erode::combine(a, b); }

/// The maximum or minimum of four values that lie `step` apart, starting at each pixel and going right.
struct FoldRuns {
  static constexpr bool channelwise = true;
  static constexpr bool picks = true;
  int step = 1;
  bool largest = true;

  static float cost() { return 4; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const auto pair = [&](int first) { return extreme(image(first, y), image(first + step, y), largest); };
    return extreme(pair(x), pair(x + 2 * step), largest);
  }
};

/// Dilates or erodes by a disc. The image parameters hold the `FoldRuns` results for runs of 4, 16 and 64 pixels, as
/// far as the disc is that wide.
struct FoldDisc {
  static constexpr bool channelwise = true;
  static constexpr bool picks = true;
  int radius = 0;
  Border border = Border::clamp;
  bool largest = true;
  int width = 0;

  void prepare(const ImageDesc& input) { width = input.width; }
  float cost() const { return static_cast<float>(6 * radius + 1); }

  /// Combines `folded` with the columns `first` to `last` of row `y`, which must lie inside the image. The last run may
  /// overlap the others.
  TT_HD Rgba with_columns(Rgba folded, const auto& image, int first, int last, int y) const {
    int level = 0;
    while (level < 3 && 4 << 2 * level <= last - first + 1) ++level;
    const int run = 1 << 2 * level;
    for (int x = first; x <= last; x += run) {
      const int start = lesser(x, last + 1 - run);
      folded = extreme(folded, level == 0 ? image(start, y) : image[Input{level - 1}](start, y), largest);
    }
    return folded;
  }

  // Clamped and mirrored columns only repeat other columns in the same row of the disc, so they are skipped.
  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    Rgba folded = image(x, y);
    for (int dy = -radius; dy <= radius; ++dy) {
      const auto half = static_cast<int>(sqrtf(static_cast<float>(radius * radius - dy * dy)));
      const int first = x - half;
      const int last = x + half;
      folded = with_columns(folded, image, greater(first, 0), lesser(last, width - 1), y + dy);
      if (first >= 0 && last < width) continue;
      if (border == Border::zero) folded = extreme(folded, Rgba{}, largest);
      if (border != Border::wrap) continue;
      folded = with_columns(folded, image, greater(first + width, 0), width - 1, y + dy);
      folded = with_columns(folded, image, 0, lesser(last - width, width - 1), y + dy);
    }
    return folded;
  }
};

/// Applies each of `Folds` in turn.
template <class... Folds>
struct Morphology {
  static constexpr bool picks = true;
  using Passes = List<>;
  enum class Shape : unsigned char { square, disc };
  int radius = 2;
  Border border = Border::clamp;
  Shape shape = Shape::square;

  static constexpr void describe(auto& param) {
    param(&Morphology::radius, {.key = "radius",
                                .range = {0, 128},
                                .slider = {1, 128},
                                .logarithmic = true,
                                .help = "The window is 2 radius + 1 wide."});
    param(&Morphology::border, border_spec);
    param(&Morphology::shape, {.key = "shape",
                               .choices = "square|disc",
                               .help = "A disc holds the pixels that lie no further than the radius from its centre."});
  }

  int reach() const { return static_cast<int>(sizeof...(Folds)) * radius; }

  int plan_disc(auto& passes, int image, bool largest) const {
    int runs[]{image, image, image};
    for (int level = 0; level < 3 && 4 << 2 * level <= 2 * radius + 1; ++level)
      runs[level] = passes.add(FoldRuns{1 << 2 * level, largest}, level == 0 ? image : runs[level - 1]);
    return passes.add(FoldDisc{radius, border, largest}, image, runs);
  }

  int plan(auto& passes, int image) const {
    ((image = shape == Shape::disc ? plan_disc(passes, image, is_same<Folds, Dilate>)
                                   : passes.add(Folds{{radius, border}}, image)),
     ...);
    return image;
  }
};

struct Dilation : Morphology<Dilate> {
  static constexpr About about{"dilate", "Morphology", "The largest value of each channel in a window."};
  using Passes = List<Dilate, Erode, FoldRuns, FoldDisc>;
};

struct Erosion : Morphology<Erode> {
  static constexpr About about{"erode", "Morphology", "The smallest value of each channel in a window."};
};

struct Opening : Morphology<Erode, Dilate> {
  static constexpr About about{"open", "Morphology",
                               "Erodes, then dilates: removes bright specks smaller than the window."};
};

struct Closing : Morphology<Dilate, Erode> {
  static constexpr About about{"close", "Morphology", "Dilates, then erodes: fills dark gaps smaller than the window."};
};

}  // namespace tt
