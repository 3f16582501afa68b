#pragma once

#include "core/pixels/format.hpp"

namespace tt {

struct Pixel {
  int x = 0;
  int y = 0;

  constexpr bool operator==(const Pixel&) const = default;
  constexpr bool inside(const ImageDesc& image) const {
    return x >= 0 && y >= 0 && x < image.width && y < image.height;
  }
};

/// A rectangle of pixels.
struct Region {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static constexpr Region all_of(const ImageDesc& image) { return {0, 0, image.width, image.height}; }

  /// Returns the rectangle with opposite corners `a` and `b`, both inclusive.
  static constexpr Region between(Pixel a, Pixel b) {
    const Pixel first{lesser(a.x, b.x), lesser(a.y, b.y)};
    return {first.x, first.y, greater(a.x, b.x) - first.x + 1, greater(a.y, b.y) - first.y + 1};
  }

  constexpr Region inside(const ImageDesc& image) const {
    const Pixel first{clamped(x, 0, image.width), clamped(y, 0, image.height)};
    return {first.x, first.y, clamped(x + width, first.x, image.width) - first.x,
            clamped(y + height, first.y, image.height) - first.y};
  }

  constexpr long long pixels() const { return static_cast<long long>(width) * height; }
  constexpr bool operator==(const Region&) const = default;
};

}  // namespace tt
