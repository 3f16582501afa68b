// FLIP, by Andersson and others (2020), for pictures of standard dynamic range: the difference that a viewer sees when
// flipping between two. Both are blurred as the eye blurs them and compared in a perceptual colour space. That error is
// then raised where edges and points differ.
#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// These two functions convert linear sRGB to XYZ relative to the white point, and back.
TT_HD Rgba relative_xyz(Rgba c) {
  return {dot(c, {0.4338954F, 0.3762423F, 0.1898624F, 0}), dot(c, {0.2126368F, 0.7151830F, 0.0721802F, 0}),
          dot(c, {0.0177524F, 0.1094656F, 0.8727820F, 0}), 0};
}
TT_HD Rgba linear_from_relative_xyz(Rgba c) {
  return {dot(c, {3.080342F, -1.537399F, -0.542943F, 0}), dot(c, {-0.921178F, 1.875930F, 0.045248F, 0}),
          dot(c, {0.052881F, -0.204011F, 1.151130F, 0}), 0};
}

/// Converts to opponent colours: luminance, red-green, and blue-yellow twice, because that channel needs two blurs.
struct OpponentColours {
  static constexpr bool local = true;

  static ImageDesc output(ImageDesc input) { return input.with_channels(4); }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba xyz = relative_xyz(each(image(x, y), [](float v) { return srgb_to_linear(saturated(v)); }));
    return {xyz.g, xyz.r - xyz.g, xyz.g - xyz.b, xyz.g - xyz.b};
  }
};

/// A separable correlation in which each lane has taps of its own.
struct LaneTaps {
  static constexpr int max_radius = 21;

  struct Axis {
    int radius = 0;
    bool spreads_first = false;  ///< Every lane filters the input's first lane.
    Rgba taps[2 * max_radius + 1]{};

    TT_HD Rgba along(const auto& line, int i) const {
      Rgba sum{};
      for (int k = 0; k <= 2 * radius; ++k) {
        const Rgba c = line(i + k - radius);
        sum += (spreads_first ? splat(c.r) : c) * taps[k];
      }
      return sum;
    }

    /// Samples `weight(lane, distance)`, and scales each lane's positive taps to a sum of 1, and its negative ones to
    /// -1.
    static Axis of(int radius, const auto& weight) {
      float sums[4][2]{};
      for (int lane = 0; lane < 4; ++lane) {
        for (int k = -radius; k <= radius; ++k) sums[lane][weight(lane, k) < 0 ? 1 : 0] += fabsf(weight(lane, k));
      }
      Axis axis{radius};
      for (int k = -radius; k <= radius; ++k) {
        const auto tap = [&](int lane) { return weight(lane, k) / sums[lane][weight(lane, k) < 0 ? 1 : 0]; };
        axis.taps[radius + k] = {tap(0), tap(1), tap(2), tap(3)};
      }
      return axis;
    }
  };
  Axis across;
  Axis down;

  Axis axis(bool vertical) const { return vertical ? down : across; }
  float cost() const { return static_cast<float>(4 * across.radius + 2); }
};

/// Computes the FLIP error. The main input is the first image's blurred colours. The image parameters are the first
/// image's features, and then the second image's colours and features.
struct FlipOfAppearances {
  float largest = 1;  ///< The colour error between green and blue.

  static ImageDesc output(ImageDesc input) { return input.with_channels(1); }
  static float cost() { return 8; }

  void prepare(const ImageDesc& /*input*/) { largest = colour_error(hunt_lab({0, 1, 0, 0}), hunt_lab({0, 0, 1, 0})); }

  /// CIELAB with the Hunt adjustment, which reduces chroma in dark colours.
  TT_HD static Rgba hunt_lab(Rgba linear) {
    const Rgba f = each(relative_xyz(linear),
                        [](float v) { return v > 216.0F / 24389 ? cbrtf(v) : v * (841.0F / 108) + 4.0F / 29; });
    const float lightness = 116 * f.g - 16;
    return {lightness, 5 * lightness * (f.r - f.g), 2 * lightness * (f.g - f.b), 0};
  }

  TT_HD static Rgba seen(Rgba opponents) {
    const Rgba xyz{opponents.r + opponents.g, opponents.r, opponents.r - opponents.b - opponents.a, 0};
    return hunt_lab(each(linear_from_relative_xyz(xyz), [](float v) { return saturated(v); }));
  }

  TT_HD static float colour_error(Rgba a, Rgba b) {
    return powf(fabsf(a.r - b.r) + hypotf(a.g - b.g, a.b - b.b), 0.7F);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba own = image(x, y);
    const Rgba other = image[Input{1}](x, y);
    // Equal colours must give 0, however a compiler contracts the two conversions into FMAs.
    if (dot(own - other, own - other) == 0) return {};
    const float share = colour_error(seen(own), seen(other)) / largest;
    const float colour = share < 0.4F ? share * (0.95F / 0.4F) : 0.95F + (share - 0.4F) * (0.05F / 0.6F);
    const Rgba a = image[Input{0}](x, y);
    const Rgba b = image[Input{2}](x, y);
    const float features =
        greater(fabsf(hypotf(a.r, a.g) - hypotf(b.r, b.g)), fabsf(hypotf(a.b, a.a) - hypotf(b.b, b.a)));
    return splat(powf(colour, 1 - sqrtf(features * 0.70710678F)));
  }
};

struct FlipError {
  static constexpr About about{"flip-error", "Combine",
                               "NVIDIA's FLIP error against a second picture of the same size, from 0 to 1. Values are "
                               "clipped to sRGB's range, and alpha is ignored."};
  static constexpr bool measures = true;
  using Passes = List<OpponentColours, LaneTaps, FlipOfAppearances>;
  Input with{};
  float pixels_per_degree = 67.0206F;

  static constexpr void describe(auto& param) {
    param(&FlipError::with, {.key = "with", .help = "The other picture.", .picture = true});
    param(&FlipError::pixels_per_degree,
          {.key = "ppd",
           .range = {10, 150},
           .help = "Pixels per degree of view. The default is a 4K screen that is 0.7 m wide and 0.7 m away."});
  }

  static Colour reads_as(Colour /*own*/) { return {}; }

  const char* input_error(const ImageDesc& input) const {
    return with.desc.same_size(input) ? nullptr : "its images must be the same size";
  }

  int reach() const { return static_cast<int>(ceilf(0.13504745F * pixels_per_degree)); }

  /// The eye's contrast sensitivity filters: Gaussians exp(-pi^2 degrees^2 / b). The blue-yellow filter is a sum of
  /// two.
  LaneTaps eye_blur() const {
    const auto gaussians = [&](int lane, int pixels) {
      const float angle = 3.14159265F * static_cast<float>(pixels) / pixels_per_degree;
      return expf(-angle * angle / lane_of({0.0047F, 0.0053F, 0.04F, 0.025F}, lane));
    };
    LaneTaps blur{LaneTaps::Axis::of(reach(), gaussians), LaneTaps::Axis::of(reach(), gaussians)};
    const Rgba middle = blur.down.taps[reach()];  // One over the sum of each Gaussian's samples.
    const float wide = 34.1F / sqrtf(0.04F) / (middle.b * middle.b);
    const float narrow = 13.5F / sqrtf(0.025F) / (middle.a * middle.a);
    for (Rgba& tap : blur.down.taps) tap = tap * Rgba{1, 1, wide / (wide + narrow), narrow / (wide + narrow)};
    return blur;
  }

  /// Feature detectors on luminance: a Gaussian's first derivatives in x and y find edges, and its second find points.
  LaneTaps feature_detectors() const {
    const float sigma = 0.041F * pixels_per_degree;
    const auto derivatives = [&](bool vertical) {
      return LaneTaps::Axis::of(static_cast<int>(ceilf(3 * sigma)), [&](int lane, int pixels) {
        const float t = static_cast<float>(pixels) / sigma;
        return lane_of(vertical ? Rgba{1, -t, 1, t * t - 1} : Rgba{-t, 1, t * t - 1, 1}, lane) * expf(-t * t / 2);
      });
    };
    LaneTaps detectors{derivatives(false), derivatives(true)};
    detectors.across.spreads_first = true;
    return detectors;
  }

  int plan(auto& passes, int image, const auto& inputs) const {
    const int own = passes.add(OpponentColours{}, image);
    const int own_colours = passes.add(eye_blur(), own);
    const int own_features = passes.add(feature_detectors(), own);
    const int other = passes.add(OpponentColours{}, passes.straight(inputs[0]));
    const int parameters[]{own_features, passes.add(eye_blur(), other), passes.add(feature_detectors(), other)};
    return passes.add(FlipOfAppearances{}, own_colours, parameters);
  }
};

}  // namespace tt
