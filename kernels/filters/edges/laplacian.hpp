#pragma once

#include "kernels/filters/sharpen/convolve.hpp"

namespace tt {

struct Laplacian {
  static constexpr About about{
      "laplacian", "Edges",
      "The sum of a pixel's neighbours, less their number times the pixel. It is signed, so an "
      "integer result keeps only its positive half."};
  static constexpr bool measures = true;
  using Passes = List<>;
  Neighbours neighbours = Neighbours::four;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Laplacian::neighbours, {.key = "neighbours", .choices = "4|8", .help = "8 includes the diagonal ones."});
    param(&Laplacian::border, border_spec);
  }

  static int reach() { return 1; }

  int plan(auto& passes, int image) const {
    const float corner = neighbours == Neighbours::eight ? 1 : 0;
    return passes.add(Convolve{{3, 3, {corner, 1, corner, 1, -4 - 4 * corner, 1, corner, 1, corner}}, border}, image);
  }
};

}  // namespace tt
