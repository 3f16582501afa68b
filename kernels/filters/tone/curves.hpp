#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// A cubic spline that never overshoots its points: Fritsch and Carlson's, with the slopes of SciPy's PCHIP.
/// It is held as a sum of its segments' rises, so evaluating it needs no search.
struct MonotoneSpline {
  static constexpr int most_points = 16;
  using Points = Matrix<2 * most_points>;

  /// With t = x * scale + offset, clamped to 0..1, the segment adds t * (linear + t * (square + t * cube)).
  struct Segment {
    float scale;
    float offset;
    float linear;
    float square;
    float cube;
  };
  float start;
  Segment segments[most_points - 1];

  /// The number of segments, or 0 for the identity curve.
  static int segment_count(const Points& points) {
    const float* const v = points.values;
    return points.rows == 2 && v[0] == 0 && v[1] == 0 && v[2] == 1 && v[3] == 1 ? 0 : points.rows - 1;
  }

  static bool suit(const Points& points) {
    bool valid = points.columns == 2 && points.rows >= 2 && points.values[0] >= 0;
    for (int i = 1; valid && i < points.rows; ++i)
      valid = points.values[2 * i] - points.values[2 * i - 2] >= 1e-4F && points.values[2 * i] <= 1;
    return valid;
  }

  static MonotoneSpline through(const Points& points) {
    const int last = points.rows - 1;
    const auto width = [&](int i) { return points.values[2 * i + 2] - points.values[2 * i]; };
    const auto rise = [&](int i) { return points.values[2 * i + 3] - points.values[2 * i + 1]; };
    const auto secant = [&](int i) { return rise(i) / width(i); };
    const auto end_slope = [&](int outer, int inner) {
      const float slope =
          secant(outer) + (secant(outer) - secant(inner)) * width(outer) / (width(outer) + width(inner));
      if (slope * secant(outer) <= 0) return 0.0F;
      return fabsf(slope) > 3 * fabsf(secant(outer)) ? 3 * secant(outer) : slope;
    };
    const auto slope_at = [&](int i) {
      if (last == 1) return secant(0);
      if (i == 0 || i == last) return i == 0 ? end_slope(0, 1) : end_slope(last - 1, last - 2);
      if (secant(i - 1) * secant(i) <= 0) return 0.0F;
      const float before = width(i - 1) + 2 * width(i);
      const float after = 2 * width(i - 1) + width(i);
      return (before + after) / (before / secant(i - 1) + after / secant(i));
    };
    MonotoneSpline spline{points.values[1], {}};
    for (int i = 0; i < last; ++i) {
      const float first = slope_at(i) * width(i);
      const float second = slope_at(i + 1) * width(i);
      spline.segments[i] = {1 / width(i), -points.values[2 * i] / width(i), first, 3 * rise(i) - 2 * first - second,
                            first + second - 2 * rise(i)};
    }
    return spline;
  }

  /// Evaluates the spline, which is flat between its end points and 0 or 1. Any excess of `x` beyond 0..1 is added to
  /// the result.
  TT_HD float operator()(float x, int count) const {
    if (count == 0) return x;
    float y = start + (x - saturated(x));
    TT_UNROLL
    for (int i = 0; i < most_points - 1; ++i) {
      if (i == count) break;
      const Segment& segment = segments[i];
      const float t = saturated(x * segment.scale + segment.offset);
      y += t * (segment.linear + t * (segment.square + t * segment.cube));
    }
    return y;
  }
};

/// Applies each channel's own spline, and then the spline common to all channels.
struct ApplySplines {
  static constexpr bool local = true;
  MonotoneSpline splines[4];  ///< The common spline, then those for red, green and blue.

  struct Structure {
    unsigned char counts[4];
    Lanes lanes;
  } structure{};

  bool channelwise() const { return structure.counts[1] + structure.counts[2] + structure.counts[3] == 0; }
  void prepare(const ImageDesc& input) { structure.lanes = input.lanes(); }

  /// A per-channel curve tints a grey image, so the result is then in colour.
  ImageDesc output(ImageDesc input) const {
    if (channelwise() || !input.gray()) return input;
    return input.with_channels(input.format.channels + 2, input.alpha);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba c = image(x, y);
    const auto through = [&](int spline, float v) { return splines[spline](v, structure.counts[spline]); };
    const Rgba own{through(1, c.r), through(2, c.g), through(3, c.b), c.a};
    return keeping_alpha(each(own, [&](float v) { return through(0, v); }), c, structure.lanes);
  }
};

struct Curves {
  static constexpr About about{"curves", "Tone",
                               "Maps 0..1 through smooth curves that never overshoot their points. What a value has "
                               "outside 0..1 is kept."};
  using Passes = List<ApplySplines>;
  using Points = MonotoneSpline::Points;
  Points points{2, 2, {0, 0, 1, 1}};
  Points red{2, 2, {0, 0, 1, 1}};
  Points green{2, 2, {0, 0, 1, 1}};
  Points blue{2, 2, {0, 0, 1, 1}};

  static constexpr void describe(auto& param) {
    const auto curve = [](const char* key, const char* help) {
      return ParamSpec{.key = key, .range = {-1e6, 1e6}, .help = help};
    };
    param(&Curves::points, curve("points", "The curve of all channels: 2 to 16 rows of an input and its output."));
    param(&Curves::red, curve("red", "The curve of red alone, which is applied first."));
    param(&Curves::green, curve("green", "Likewise for green."));
    param(&Curves::blue, curve("blue", "Likewise for blue."));
  }

  static int reach() { return 0; }

  const char* value_error() const {
    const bool valid = MonotoneSpline::suit(points) && MonotoneSpline::suit(red) && MonotoneSpline::suit(green) &&
                       MonotoneSpline::suit(blue);
    return valid ? nullptr : "a curve is 2 to 16 points whose inputs rise within 0..1, such as '0 0; 0.25 0.4; 1 1'";
  }

  int plan(auto& passes, int image) const {
    const Points* const all[]{&points, &red, &green, &blue};
    ApplySplines part{};
    for (int i = 0; i < 4; ++i) {
      part.splines[i] = MonotoneSpline::through(*all[i]);
      part.structure.counts[i] = static_cast<unsigned char>(MonotoneSpline::segment_count(*all[i]));
    }
    return passes.add(part, image);
  }
};

}  // namespace tt
