#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// Samples the input through a homography that maps result positions to input positions. Where a result pixel covers
/// several input pixels, it averages a grid of samples.
struct Project {
  static constexpr bool channelwise = true;
  static constexpr bool averages = true;
  static constexpr int max_samples = 16;  ///< The supersampling limit along each axis.
  float m[9]{};
  int width = 1;
  int height = 1;
  Border border = Border::clamp;

  ImageDesc output(ImageDesc input) const { return input.with_size(width, height); }

  float cost() const {
    const float middle = m[8] + (m[6] * static_cast<float>(width) + m[7] * static_cast<float>(height)) / 2;
    return 4 * clamped(fabsf(m[0] * m[4] - m[1] * m[3]) / greater(middle * middle, 1e-30F), 1.0F,
                       1.0F * max_samples * max_samples);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const auto row = [&](int i) { return m[i] * static_cast<float>(x) + m[i + 1] * static_cast<float>(y) + m[i + 2]; };
    const float depth = 1 / row(6);
    const float u = row(0) * depth;
    const float v = row(3) * depth;
    // The Jacobian: how the input position changes along the result's x, then along its y.
    const float steps[2][2]{{(m[0] - u * m[6]) * depth, (m[3] - v * m[6]) * depth},
                            {(m[1] - u * m[7]) * depth, (m[4] - v * m[7]) * depth}};
    const auto samples = [](const float* step) {
      return greater(static_cast<int>(rintf(saturated(fast_sqrt(step[0] * step[0] + step[1] * step[1]) / max_samples) *
                                            max_samples)),
                     1);
    };
    const int across = samples(steps[0]);
    const int down = samples(steps[1]);
    if (across * down == 1) return image.between(u, v);
    const auto offset = [](int i, int count) {
      return static_cast<float>(2 * i + 1 - count) / static_cast<float>(2 * count);
    };
    Rgba sum{};
    for (int j = 0; j < down; ++j) {
      const float t = offset(j, down);
      for (int i = 0; i < across; ++i) {
        const float s = offset(i, across);
        sum += image.between(u + s * steps[0][0] + t * steps[1][0], v + s * steps[0][1] + t * steps[1][1]);
      }
    }
    return sum * (1 / static_cast<float>(across * down));
  }
};

struct Warp {
  static constexpr About about{"warp", "Geometry",
                               "An affine or perspective transform. Bilinear, and antialiased where it shrinks."};
  static constexpr bool averages = true;
  using Passes = List<Project>;
  Matrix<9> matrix{3, 3, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
  int width = 0;
  int height = 0;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Warp::matrix,
          {.key = "matrix", .range = {-1e9, 1e9}, .help = "2x3 or 3x3, from the source's positions to the result's."});
    param(&Warp::width, side_spec("width", "The result's. 0 keeps the source's."));
    param(&Warp::height, side_spec("height", "The same for the height."));
    param(&Warp::border, border_spec);
  }

  double at(int row, int column) const {
    const int i = row % 3 * 3 + column % 3;
    if (i < matrix.rows * matrix.columns) return matrix.values[i];
    return i == 8 ? 1 : 0;
  }
  double cofactor(int row, int column) const {
    return at(row + 1, column + 1) * at(row + 2, column + 2) - at(row + 1, column + 2) * at(row + 2, column + 1);
  }
  double determinant() const {
    return at(0, 0) * cofactor(0, 0) + at(0, 1) * cofactor(0, 1) + at(0, 2) * cofactor(0, 2);
  }

  const char* value_error() const {
    const int count = matrix.rows * matrix.columns;
    if ((count != 6 && count != 9) || (matrix.rows != 1 && matrix.columns != 3))
      return "matrix must have two or three rows of three numbers";
    return determinant() == 0 ? "matrix has no inverse" : nullptr;
  }

  int plan(auto& passes, int image) const {
    Project project{.width = width > 0 ? width : passes.desc(image).width,
                    .height = height > 0 ? height : passes.desc(image).height,
                    .border = border};
    for (int i = 0; i < 9; ++i) project.m[i] = static_cast<float>(cofactor(i % 3, i / 3) / determinant());
    return passes.add(project, image);
  }
};

struct Rotate {
  static constexpr About about{"rotate", "Geometry", "Turns the image about its centre. Right angles are exact."};
  static constexpr bool averages = true;
  using Passes = List<>;
  enum class Extent : unsigned char { expand, keep };
  float angle = 90;
  Extent size = Extent::expand;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Rotate::angle,
          {.key = "angle", .range = {-360, 360}, .slider = {-180, 180}, .help = "Degrees, anticlockwise."});
    param(&Rotate::size,
          {.key = "size", .choices = "expand|keep", .help = "expand makes the result just hold the turned image."});
    param(&Rotate::border, border_spec);
  }

  int plan(auto& passes, int image) const {
    const auto snapped = [](double v) { return fabs(v) < 1e-12 ? 0 : v; };
    const double cosine = snapped(cos(angle * 0.017453292519943295));
    const double sine = snapped(sin(angle * 0.017453292519943295));
    const ImageDesc input = passes.desc(image);
    const auto side = [&](int along, int other) {
      return size == Extent::keep ? along : static_cast<int>(ceil(fabs(cosine) * along + fabs(sine) * other - 1e-6));
    };
    const int width = side(input.width, input.height);
    const int height = side(input.height, input.width);
    const double left = (input.width - 1 - cosine * (width - 1) + sine * (height - 1)) / 2;
    const double top = (input.height - 1 - sine * (width - 1) - cosine * (height - 1)) / 2;
    const auto f = [](double v) { return static_cast<float>(v); };
    return passes.add(
        Project{{f(cosine), f(-sine), f(left), f(sine), f(cosine), f(top), 0, 0, 1}, width, height, border}, image);
  }
};

}  // namespace tt
