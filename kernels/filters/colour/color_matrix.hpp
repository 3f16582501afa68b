#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct ColorMatrix {
  static constexpr About about{"color-matrix", "Colour", "Mixes red, green and blue by a matrix."};
  static constexpr bool affine = true;
  Matrix<12> matrix{3, 4, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};

  static constexpr void describe(auto& param) {
    param(&ColorMatrix::matrix,
          {.key = "matrix",
           .range = {-1e9, 1e9},
           .help = "A row for each channel of the result: three weights and, if wanted, an offset."});
  }

  const char* value_error() const {
    const int count = matrix.rows * matrix.columns;
    const bool fits = (count == 9 || count == 12) && (matrix.rows == 1 || matrix.rows == 3);
    return fits ? nullptr : "matrix must have three rows of three or four numbers";
  }

  void prepare(const ImageDesc& /*input*/) {
    const Matrix<12> given = matrix;
    const int columns = given.rows * given.columns / 3;
    for (int i = 0; i < 12; ++i) matrix.values[i] = i % 4 < columns ? given.values[i / 4 * columns + i % 4] : 0;
  }

  TT_HD Rgba operator()(Rgba c) const {
    const auto row = [&](const float* m) { return m[3] + m[0] * c.r + m[1] * c.g + m[2] * c.b; };
    return {row(matrix.values), row(matrix.values + 4), row(matrix.values + 8), c.a};
  }
};

}  // namespace tt
