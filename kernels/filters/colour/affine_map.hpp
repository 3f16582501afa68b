#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// The affine colour transform of one or more consecutive `affine` filters. The compiler replaces them with one map.
struct AffineMap {
  Rgba columns[3];  ///< The matrix's columns: what a unit of red, of green and of blue adds to the result's RGB.
  float fourth;     ///< The gain of a fourth channel of data, which no filter mixes with the others.
  Rgba offset;

  static AffineMap identity() { return {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, 1, {}}; }

  /// Derives the map by evaluating the filter, on values so large that its offset is lost in their rounding.
  static AffineMap of(const auto& filter) {
    constexpr float large = 0x1p80F;
    const auto response = [&](Rgba unit) { return (filter(unit * large) - filter(Rgba{})) * (1 / large); };
    return {{response({1, 0, 0, 0}), response({0, 1, 0, 0}), response({0, 0, 1, 0})},
            response({0, 0, 0, 1}).a,
            filter(Rgba{})};
  }

  /// The composition that applies this map first, and then `next`.
  AffineMap then(const AffineMap& next) const {
    AffineMap linear = next;
    linear.offset = {};
    return {{linear(columns[0]), linear(columns[1]), linear(columns[2])}, fourth * next.fourth, next(offset)};
  }

  TT_HD Rgba operator()(Rgba c) const {
    const Rgba mixed = offset + columns[0] * c.r + columns[1] * c.g + columns[2] * c.b;
    return {mixed.r, mixed.g, mixed.b, offset.a + fourth * c.a};
  }
};

}  // namespace tt
