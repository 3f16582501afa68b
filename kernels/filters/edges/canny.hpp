#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// Canny's non-maximum suppression: marks the pixels whose gradient is a maximum across the edge, by OpenCV's rules.
struct ThinEdges {
  static constexpr bool picks = true;  // The three possible results fit in 8 bits.
  static constexpr float weak = 1.0F / 255;
  static constexpr float strong = 1;
  /// The thresholds are squared and in 8-bit levels, so that 8-bit images give integers and ties break as in OpenCV.
  float low = 0;
  float high = 0;
  Border border = Border::clamp;
  int width = 0;
  int height = 0;
  Lanes lanes = Lanes::gray;

  struct Gradient {
    float dx;
    float dy;
    float squared;
  };

  void prepare(const ImageDesc& input) {
    width = input.width;
    height = input.height;
    lanes = input.lanes();
  }

  static ImageDesc output(ImageDesc input) { return {input.width, input.height, {Sample::u8, 1}}; }
  static float cost() { return 12; }

  TT_HD static float in_levels(float value) { return rounded_product(value, 255); }

  /// The Sobel gradient of the values that `level(dx, dy)` returns.
  TT_HD static Gradient gradient_of(const auto& level) {
    const float dx = (level(1, -1) - level(-1, -1)) + (level(1, 1) - level(-1, 1)) + 2 * (level(1, 0) - level(-1, 0));
    const float dy = (level(-1, 1) - level(-1, -1)) + (level(1, 1) - level(1, -1)) + 2 * (level(0, 1) - level(0, -1));
    return {dx, dy, rounded_product(dx, dx) + rounded_product(dy, dy)};
  }

  /// The gradient of the channel in which it is largest. It is zero outside the image.
  TT_HD Gradient gradient(const auto& image, int x, int y) const {
    Gradient best{};
    if (x < 0 || y < 0 || x >= width || y >= height) return best;
    Rgba around[9];
    TT_UNROLL
    for (int i = 0; i < 9; ++i) around[i] = image(x + i % 3 - 1, y + i / 3 - 1);
    TT_UNROLL
    for (int lane = 0; lane < 4; ++lane) {
      if ((lane > 0 && lanes <= Lanes::gray_alpha) || (lane == 3 && lanes != Lanes::four)) break;
      const Gradient one =
          gradient_of([&](int dx, int dy) { return in_levels(lane_of(around[4 + dx + 3 * dy], lane)); });
      if (one.squared > best.squared) best = one;
    }
    return best;
  }

  /// Classifies a pixel as 0, `weak` or `strong`. `squared_at(dx, dy)` gives a neighbour's squared gradient magnitude.
  TT_HD float classify(Gradient here, const auto& squared_at) const {
    if (!(here.squared > low)) return 0;
    constexpr float tan_22_5 = 13573.0F / 32768;
    const float across = fabsf(here.dx);
    const bool horizontal = fabsf(here.dy) < across * tan_22_5;
    const bool vertical = fabsf(here.dy) - 2 * across > across * tan_22_5;
    const int diagonal = (here.dx < 0) == (here.dy < 0) || horizontal ? 1 : -1;
    const int dx = vertical ? 0 : diagonal;
    const int dy = horizontal ? 0 : 1;
    const float after = squared_at(dx, dy);
    const bool peak =
        here.squared > squared_at(-dx, -dy) && (horizontal || vertical ? here.squared >= after : here.squared > after);
    const float kind = here.squared > high ? strong : weak;
    return peak ? kind : 0;
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    return splat(
        classify(gradient(image, x, y), [&](int dx, int dy) { return gradient(image, x + dx, y + dy).squared; }));
  }
};

/// Canny's hysteresis: keeps the strong pixels of `ThinEdges`, and the weak ones connected to them through other weak
/// ones.
struct FollowEdges {
  static constexpr bool whole_image = true;
  static constexpr bool picks = true;

  static float cost() { return 8; }
};

struct Canny {
  static constexpr About about{"canny", "Edges",
                               "Thin, connected edges, as one channel of 0 and 1. Blur first if there is noise."};
  static constexpr bool measures = true;
  using Passes = List<ThinEdges, FollowEdges>;
  float low = 0.2F;
  float high = 0.5F;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Canny::low, {.key = "low",
                        .range = {0, 1e9},
                        .slider = {0, 2},
                        .help = "An edge goes on while sobel's magnitude is above this."});
    param(&Canny::high,
          {.key = "high", .range = {0, 1e9}, .slider = {0, 2}, .help = "An edge must be above this somewhere."});
    param(&Canny::border, border_spec);
  }

  int plan(auto& passes, int image) const {
    const auto squared = [](float threshold) { return (threshold * 255) * (threshold * 255); };
    return passes.add(FollowEdges{},
                      passes.add(ThinEdges{squared(lesser(low, high)), squared(greater(low, high)), border}, image));
  }
};

}  // namespace tt
