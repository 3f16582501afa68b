#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Convolve {
  static constexpr About about{"convolve", "Sharpen",
                               "Correlates with any kernel, which is not normalised. Alpha passes through."};
  static constexpr bool channelwise = true;
  static constexpr int max_side = 31;
  Matrix<max_side * max_side> kernel{3, 3, {0, -1, 0, -1, 5, -1, 0, -1, 0}};
  Border border = Border::clamp;
  bool keeps_alpha = false;

  /// Replaces the transparent fraction of `c` with the colour of the window's centre. That leaves no halo, and works
  /// for kernels with any sum, including 0.
  TT_HD static Rgba seen_from(Rgba centre, Rgba c) { return mix(centre, c, c.a); }

  static constexpr void describe(auto& param) {
    param(&Convolve::kernel,
          {.key = "kernel", .range = {-1e9, 1e9}, .help = "Rows of weights. Each side is odd, and at most 31."});
    param(&Convolve::border, border_spec);
  }

  const char* value_error() const {
    const bool fits =
        kernel.rows % 2 == 1 && kernel.columns % 2 == 1 && greater(kernel.rows, kernel.columns) <= max_side;
    return fits ? nullptr : "kernel must have an odd number of rows and of columns, at most 31";
  }

  void prepare(const ImageDesc& input) { keeps_alpha = input.transparent(); }
  int reach() const { return kernel.rows / 2; }
  float cost() const { return static_cast<float>(kernel.rows * kernel.columns); }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba centre = image(x, y);
    Rgba sum{};
    for (int row = 0; row < kernel.rows; ++row) {
      for (int column = 0; column < kernel.columns; ++column) {
        const Rgba c = image(x + column - kernel.columns / 2, y + row - kernel.rows / 2);
        sum += (keeps_alpha ? seen_from(centre, c) : c) * kernel.values[row * kernel.columns + column];
      }
    }
    if (keeps_alpha) sum.a = centre.a;
    return sum;
  }
};

}  // namespace tt
