// He, Sun and Tang's guided filter. In each window it fits the image as a linear function of the guide, and it then
// averages the fits of all windows that cover a pixel. Every average is a box blur, whose cost is independent of the
// radius. The images between the passes keep the input's alpha, so the blurs weight all averages by it.
#pragma once

#include "core/pixels/texel.hpp"
#include "kernels/filters/morphology/window_fold.hpp"

namespace tt {

/// The products whose means the fit needs.
struct GuideProducts {
  static constexpr bool local = true;

  /// The first three are the image times that channel of the guide. With the guide (r, g, b), the next three are
  /// (r, g, b), (rr, gg, bb) and (rg, gb, br). The last is (v, vv, 0) for a grey guide.
  enum class Kind : unsigned char { times_red, times_green, times_blue, guide, squares, mixed, gray_moments };

  struct Structure {
    Kind kind;
    Lanes lanes;
  } structure{};
  Input guide{};

  bool channelwise() const { return guide.desc.gray(); }
  void prepare(const ImageDesc& input) { structure.lanes = output(input).lanes(); }

  ImageDesc output(ImageDesc input) const {
    if (structure.kind < Kind::guide) return input;
    return input.transparent() ? input.with_channels(4, Alpha::straight) : input.with_channels(3);
  }

  TT_HD Rgba products(Rgba c, Rgba g) const {
    switch (structure.kind) {
      case Kind::guide: return g;
      case Kind::squares: return g * g;
      case Kind::mixed: return g * Rgba{g.g, g.b, g.r, 0};
      case Kind::gray_moments: return {g.r, g.r * g.r, 0, 0};
      default: return c * lane_of(g, static_cast<int>(structure.kind));
    }
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba c = image(x, y);
    return keeping_alpha(products(c, image[guide](x, y)), c, structure.lanes);
  }
};

/// Computes one coefficient of each window's linear fit: a slope along a channel of the guide, or the intercept. The
/// main input is the image's means. The image parameters are the means of the guide's moments, and then the means of
/// the image times each channel of the guide.
struct FitWindows {
  static constexpr bool local = true;
  static constexpr bool channelwise = true;
  static constexpr unsigned char intercept = 3;
  float epsilon = 0;

  struct Structure {
    unsigned char coefficient;
    unsigned char guide_channels;
    Lanes lanes;
  } structure{};

  struct Fit {
    Rgba slopes[3];
    Rgba guide;
  };

  void prepare(const ImageDesc& input) { structure.lanes = input.lanes(); }
  static float cost() { return 7; }

  TT_HD Fit fit_to_gray(Rgba mean, const auto& parameter) const {
    const Rgba moments = parameter(0);
    const float variance = fast_max(moments.g - moments.r * moments.r, 0);
    return {{(parameter(1) - mean * moments.r) * (1 / (variance + epsilon)), {}, {}}, moments};
  }

  /// Solves with the guide's covariance matrix by LDL decomposition. Rounding must not take a pivot below epsilon.
  TT_HD Fit fit_to_colour(Rgba mean, const auto& parameter) const {
    const Rgba g = parameter(0);
    const Rgba variance = parameter(1) - g * g + epsilon;
    const Rgba mixed = parameter(2) - g * Rgba{g.g, g.b, g.r, 0};
    const float first = fast_max(variance.r, epsilon);
    const float green_red = mixed.r / first;
    const float blue_red = mixed.b / first;
    const float second = fast_max(variance.g - green_red * mixed.r, epsilon);
    const float blue_green = (mixed.g - blue_red * mixed.r) / second;
    const float third = fast_max(variance.b - blue_red * mixed.b - blue_green * blue_green * second, epsilon);

    const Rgba along_red = parameter(3) - mean * g.r;
    const Rgba along_green = parameter(4) - mean * g.g - along_red * green_red;
    const Rgba blue = (parameter(5) - mean * g.b - along_red * blue_red - along_green * blue_green) * (1 / third);
    const Rgba green = along_green * (1 / second) - blue * blue_green;
    return {{along_red * (1 / first) - green * green_red - blue * blue_red, green, blue}, g};
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba mean = image(x, y);
    const auto parameter = [&](int slot) { return image[Input{slot}](x, y); };
    const auto [slopes, guide] =
        structure.guide_channels == 1 ? fit_to_gray(mean, parameter) : fit_to_colour(mean, parameter);
    Rgba result = mean - slopes[0] * guide.r - slopes[1] * guide.g - slopes[2] * guide.b;
    TT_UNROLL
    for (int i = 0; i < 3; ++i) result = structure.coefficient == i ? slopes[i] : result;
    return keeping_alpha(result, mean, structure.lanes);
  }
};

/// Evaluates the mean fit at the guide's pixel. The image parameters are the guide, the intercepts and the slopes.
struct EvaluateFit {
  static constexpr bool local = true;
  static constexpr bool channelwise = true;

  struct Structure {
    unsigned char guide_channels;
    Lanes lanes;
  } structure{};

  void prepare(const ImageDesc& input) { structure.lanes = input.lanes(); }
  static float cost() { return 6; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba guide = image[Input{0}](x, y);
    Rgba result = image[Input{1}](x, y);
    TT_UNROLL
    for (int i = 0; i < 3; ++i) {
      if (i < structure.guide_channels) result += image[Input{2 + i}](x, y) * lane_of(guide, i);
    }
    return keeping_alpha(result, image(x, y), structure.lanes);
  }
};

// The next three passes are for an opaque image with a spare lane, under a grey guide. The guide goes into that lane,
// so that one box blur gives the means of both, and four blurs do in all.

/// Appends the guide to the image as one more channel. With `multiplies`, all channels are then multiplied by it.
struct AppendGuide {
  static constexpr bool local = true;

  struct Structure {
    unsigned char lane;
    unsigned char multiplies;
  } structure{};
  Input guide{};

  ImageDesc output(ImageDesc input) const { return input.with_channels(structure.lane + 1); }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba c = image(x, y);
    const float g = image[guide](x, y).r;
    const Rgba both{c.r, structure.lane == 1 ? g : c.g, structure.lane == 2 ? g : c.b, structure.lane == 3 ? g : c.a};
    return structure.multiplies != 0 ? both * g : both;
  }
};

/// Computes the slopes from the means of `AppendGuide`'s results: the multiplied one, and `means`.
struct SlopesAlongLane {
  static constexpr bool local = true;
  float epsilon = 0;
  unsigned char structure = 0;  ///< The guide's lane.
  Input means{};

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba mean = image[means](x, y);
    const Rgba covariance = image(x, y) - mean * lane_of(mean, structure);
    return covariance * (1 / (fast_max(lane_of(covariance, structure), 0) + epsilon));
  }
};

/// Adds or subtracts the first image parameter, the slopes, times a lane of the second, the guide.
struct AddSlopes {
  static constexpr bool local = true;
  ImageDesc result;

  struct Structure {
    unsigned char guide_lane;
    unsigned char subtracts;
    Lanes lanes;
  } structure{};

  void prepare(const ImageDesc& /*input*/) { structure.lanes = result.lanes(); }
  ImageDesc output(ImageDesc /*input*/) const { return result; }
  static float cost() { return 3; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const float guide = lane_of(image[Input{1}](x, y), structure.guide_lane);
    const Rgba sum = image(x, y) + image[Input{0}](x, y) * (structure.subtracts != 0 ? -guide : guide);
    return spread(sum, structure.lanes);
  }
};

struct Guided {
  static constexpr About about{
      "guided", "Denoise",
      "The guided filter: smooths, but keeps the edges of a guide. Its cost does not grow with "
      "the radius."};
  using Passes = List<GuideProducts, FitWindows, EvaluateFit, AppendGuide, SlopesAlongLane, AddSlopes>;
  int radius = 4;
  float epsilon = 0.01F;
  Input with{};

  static constexpr void describe(auto& param) {
    param(&Guided::radius, radius_spec(256));
    param(&Guided::epsilon, {.key = "epsilon",
                             .range = {1e-6, 1e9},
                             .slider = {1e-4, 1},
                             .logarithmic = true,
                             .help = "Windows in which the guide's variance is below this are smoothed."});
    param(&Guided::with,
          {.key = "with",
           .optional = true,
           .help = "The guide, of which up to three channels count. Without one, the image guides itself."});
  }

  int reach() const { return 2 * radius; }

  const char* input_error(const ImageDesc& input) const {
    return !with.given() || with.desc.same_size(input) ? nullptr : "its images must be the same size";
  }

  int plan_mean(auto& passes, int image) const {
    return passes.straight(passes.add(Box{{radius, Border::mirror}, true}, image));
  }

  int plan_in_spare_lane(auto& passes, int image, int guide) const {
    const ImageDesc desc = passes.desc(image);
    const auto lane = static_cast<unsigned char>(colour_channels(desc.lanes()));
    const auto mean_with_guide = [&](unsigned char multiplies) {
      return plan_mean(passes, passes.add(AppendGuide{{lane, multiplies}}, image, &AppendGuide::guide, guide));
    };
    const int means = mean_with_guide(0);
    const int slopes = passes.add(SlopesAlongLane{epsilon, lane}, mean_with_guide(1), &SlopesAlongLane::means, means);
    const int at_means[]{slopes, means};
    const int at_pixel[]{plan_mean(passes, slopes), guide};
    const int intercepts = passes.add(AddSlopes{desc.with_channels(lane), {lane, 1}}, means, at_means);
    return passes.add(AddSlopes{desc, {0, 0}}, plan_mean(passes, intercepts), at_pixel);
  }

  int plan(auto& passes, int image, const auto& inputs) const {
    using Kind = GuideProducts::Kind;
    const int guide = with.given() ? passes.straight(inputs[0]) : image;
    const ImageDesc desc = passes.desc(image);
    if (passes.desc(guide).gray() && !desc.transparent() && desc.lanes() != Lanes::four)
      return plan_in_spare_lane(passes, image, guide);
    const auto mean = [&](int of) { return plan_mean(passes, of); };
    const auto mean_of = [&](Kind kind) {
      return mean(passes.add(GuideProducts{{kind}}, image, &GuideProducts::guide, guide));
    };
    const int means = mean(image);
    const auto fit = [&](unsigned char coefficient, unsigned char channels, const auto& moments) {
      return mean(passes.add(FitWindows{epsilon, {coefficient, channels}}, means, moments));
    };
    if (passes.desc(guide).gray()) {
      const int moments[]{mean_of(Kind::gray_moments), mean_of(Kind::times_red)};
      const int fits[]{guide, fit(FitWindows::intercept, 1, moments), fit(0, 1, moments)};
      return passes.add(EvaluateFit{{1}}, image, fits);
    }
    const int moments[]{mean_of(Kind::guide),     mean_of(Kind::squares),     mean_of(Kind::mixed),
                        mean_of(Kind::times_red), mean_of(Kind::times_green), mean_of(Kind::times_blue)};
    const int fits[]{guide, fit(FitWindows::intercept, 3, moments), fit(0, 3, moments), fit(1, 3, moments),
                     fit(2, 3, moments)};
    return passes.add(EvaluateFit{{3}}, image, fits);
  }
};

}  // namespace tt
