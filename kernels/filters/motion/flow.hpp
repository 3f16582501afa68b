// Dense Lucas-Kanade optical flow, from coarse to fine. Each pixel's equation is linearised about its own flow, so that
// an iteration warps the second image once and sums its windows with a blur (Le Besnerais and Champagnat, 2005).
#pragma once

#include "kernels/filters/blur/gaussian.hpp"
#include "kernels/filters/denoise/median.hpp"

namespace tt {

/// The luma of both pictures, as two channels of one image.
struct FlowPair {
  Input second{};

  static ImageDesc output(ImageDesc input) { return {input.width, input.height, {Sample::f32, 2}}; }

  TT_HD static float tame(float value) { return fabsf(value) < 1e9F ? value : 0.0F; }
  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    return {tame(luma(image(x, y))), tame(luma(image[second](x, y))), 0, 1};
  }
};

/// Downsamples to the next pyramid level, with the filter weights 1 3 3 1.
struct Halve {
  static ImageDesc output(ImageDesc input) {
    return input.with_size(divide_up(input.width, 2), divide_up(input.height, 2));
  }
  static float cost() { return 16; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const auto along = [](const auto& at) { return (at(-1) + at(2)) * 0.125F + (at(0) + at(1)) * 0.375F; };
    return along([&](int j) { return along([&](int i) { return image(2 * x + i, 2 * y + j); }); });
  }
};

/// A pyramid level's initial flow: the upsampled flow of the coarser level, times `gain`.
struct FlowGuess {
  ImageDesc level;
  float gain = 2;

  ImageDesc output(ImageDesc /*above*/) const { return level; }
  static float cost() { return 4; }

  TT_HD Rgba operator()(const auto& above, int x, int y) const {
    return above.between(static_cast<float>(x) / 2 - 0.25F, static_cast<float>(y) / 2 - 0.25F) * gain;
  }
};

/// The first picture's gradient at a pixel.
struct FlowSlope {
  float x;
  float y;
  float weight;  ///< Keeps one strong edge from outvoting the rest of a window.

  TT_HD static FlowSlope at(const auto& pair, int x, int y) {
    constexpr float strong = 1e-3F;  // The square of a gradient of 8 levels per pixel.
    const float across = (pair(x + 1, y).r - pair(x - 1, y).r) / 2;
    const float down = (pair(x, y + 1).r - pair(x, y - 1).r) / 2;
    return {across, down, strong / (across * across + down * down + strong)};
  }
};

/// A pixel's contribution to the structure tensors of its windows: xx, xy and yy.
struct FlowMatrix {
  static ImageDesc output(ImageDesc pair) { return pair.with_channels(3); }
  static float cost() { return 4; }

  TT_HD Rgba operator()(const auto& pair, int x, int y) const {
    const FlowSlope slope = FlowSlope::at(pair, x, y);
    return Rgba{slope.x * slope.x, slope.x * slope.y, slope.y * slope.y, 0} * slope.weight;
  }
};

/// A pixel's contribution to the right-hand sides of its windows' equations. A pixel whose flow leads outside the image
/// votes for its current flow.
struct FlowVote {
  Input flow{};

  static float cost() { return 10; }

  TT_HD Rgba operator()(const auto& pair, int x, int y) const {
    const FlowSlope slope = FlowSlope::at(pair, x, y);
    const Rgba v = pair[flow](x, y);
    const float to_x = static_cast<float>(x) + v.r;
    const float to_y = static_cast<float>(y) + v.g;
    const bool inside = to_x >= 0 && to_y >= 0 && to_x <= static_cast<float>(flow.desc.width - 1) &&
                        to_y <= static_cast<float>(flow.desc.height - 1);
    const float mismatch = inside ? pair.between(to_x, to_y).g - pair(x, y).r : 0.0F;
    return Rgba{slope.x, slope.y, 0, 0} * (slope.weight * (slope.x * v.r + slope.y * v.g - mismatch));
  }
};

/// Solves a window's 2x2 system. Slight regularisation towards the current flow resolves underdetermined windows.
struct FlowSolve {
  Input matrix{0};
  Input flow{1};

  static float cost() { return 3; }

  TT_HD Rgba operator()(const auto& votes, int x, int y) const {
    constexpr float pull = 3e-6F;
    const Rgba m = votes[matrix](x, y) + Rgba{pull, 0, pull, 0};
    const Rgba b = votes(x, y) + votes[flow](x, y) * pull;
    return Rgba{m.b * b.r - m.g * b.g, m.r * b.g - m.g * b.r, 0, 0} * (1 / (m.r * m.b - m.g * m.g));
  }
};

/// Sharpens motion boundaries. A window that straddles two motions blends them, so a pixel takes the flow of a window
/// to one side of it, if that flow matches the pixel and its diagonal neighbours better.
struct FlowChoice {
  int reach = 0;
  Input flow{};

  static float cost() { return 90; }

  /// The sum of absolute differences between `first` and the second image, at a pixel and its four diagonal neighbours,
  /// all displaced by `v`. The five samples interpolate from the same 4x4 pixels.
  TT_HD float mismatch(const auto& pair, int x, int y, Rgba v, const float (&first)[5]) const {
    const auto near = [](float position, int size) {
      return position > -2 ? lesser(position, static_cast<float>(size)) : -2.0F;
    };
    const float to_x = near(static_cast<float>(x) + v.r, flow.desc.width);
    const float to_y = near(static_cast<float>(y) + v.g, flow.desc.height);
    const auto second = [&](int i, int j) {
      return pair
          .stored(clamped(static_cast<int>(floorf(to_x)) + i, 0, flow.desc.width - 1),
                  clamped(static_cast<int>(floorf(to_y)) + j, 0, flow.desc.height - 1))
          .g;
    };
    const auto toward = [](float a, float b, float position) { return a + (b - a) * (position - floorf(position)); };
    const auto at = [&](int i, int j, float wanted) {
      const auto row = [&](int k) { return toward(second(i, k), second(i + 1, k), to_x); };
      return fabsf(toward(row(j), row(j + 1), to_y) - wanted);
    };
    return at(0, 0, first[0]) + at(-1, -1, first[1]) + at(1, -1, first[2]) + at(-1, 1, first[3]) + at(1, 1, first[4]);
  }

  TT_HD Rgba operator()(const auto& pair, int x, int y) const {
    const float first[]{pair(x, y).r, pair(x - 1, y - 1).r, pair(x + 1, y - 1).r, pair(x - 1, y + 1).r,
                        pair(x + 1, y + 1).r};
    Rgba best = pair[flow](x, y);
    float least = mismatch(pair, x, y, best, first);
    for (int side = 0; side < 4; ++side) {
      const int distance = side % 2 == 0 ? reach : -reach;
      const Rgba other = pair[flow](side < 2 ? x + distance : x, side < 2 ? y : y + distance);
      const float error = mismatch(pair, x, y, other, first);
      best = error < least ? other : best;
      least = lesser(least, error);
    }
    return best;
  }
};

struct Flow {
  static constexpr About about{"flow", "Motion",
                               "Dense pyramidal Lucas-Kanade optical flow: x and y in pixels, as two f32 channels."};
  static constexpr bool measures = true;
  static constexpr bool temporal = true;
  static constexpr Sample result_sample = Sample::f32;
  using Passes = List<FlowPair, Halve, FlowGuess, FlowMatrix, FlowVote, FlowSolve, FlowChoice>;
  Input with{};
  float window = 3;
  int rounds = 3;
  int levels = 8;

  static constexpr void describe(auto& param) {
    param(&Flow::with,
          {.key = "with",
           .optional = true,
           .help = "The flow leads from the image to this. Without it, from the previous frame to the image.",
           .picture = true});
    param(&Flow::window,
          {.key = "window", .range = {1, 16}, .help = "The Gaussian window's sigma. Larger withstands more noise."});
    param(&Flow::rounds, {.key = "rounds", .range = {1, 10}, .help = "Warps at each level."});
    param(&Flow::levels, {.key = "levels",
                          .range = {1, 12},
                          .help = "The most levels of the pyramid. Each doubles the motion that is found."});
  }

  const char* input_error(const ImageDesc& input) const {
    return !with.given() || with.desc.same_size(input) ? nullptr : "its images must be the same size";
  }

  int plan(auto& passes, int image, const auto& inputs) const {
    const int first = with.given() ? image : passes.previous_state(image);
    if (!with.given()) passes.save_state(image);
    return plan_level(passes, passes.add(FlowPair{}, first, &FlowPair::second, with.given() ? inputs[0] : image),
                      levels);
  }

 private:
  int plan_level(auto& passes, int pair, int levels_left) const {
    constexpr int least_side = 12;
    const ImageDesc desc = passes.desc(pair);
    const bool top = levels_left == 1 || lesser(desc.width, desc.height) < 2 * least_side;
    const int above = top ? pair : plan_level(passes, passes.add(Halve{}, pair), levels_left - 1);
    int flow = passes.add(FlowGuess{desc, top ? 0.0F : 2.0F}, above);

    const auto blur = SymmetricBlur::gaussian(window, ceilf(2 * window) + 0.5F, Border::clamp);
    const int matrix = passes.add(blur, passes.add(FlowMatrix{}, pair));
    for (int round = 0; round < rounds; ++round) {
      const int inputs[]{matrix, flow};
      flow = passes.add(FlowSolve{}, passes.add(blur, passes.add(FlowVote{}, pair, &FlowVote::flow, flow)), inputs);
    }
    return passes.add(Median{2}, passes.add(FlowChoice{blur.radius + 1}, pair, &FlowChoice::flow, flow));
  }
};

}  // namespace tt
