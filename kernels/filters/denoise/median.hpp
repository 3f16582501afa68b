#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Median {
  static constexpr About about{"median", "Denoise", "The exact median of each channel in a square window."};
  static constexpr bool channelwise = true;
  static constexpr bool picks = true;
  static constexpr int max_radius = 15;
  int radius = 1;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Median::radius, radius_spec(max_radius));
    param(&Median::border, border_spec);
  }

  int reach() const { return radius; }
  float cost() const { return static_cast<float>(4 * (2 * radius + 1) * (radius + 1)); }

  /// Finds the median by binary search over the range of sort keys, which needs no memory.
  TT_HD float median_of(const auto& image, int x, int y, int lane) const {
    const int side = 2 * radius + 1;
    unsigned low = 0;
    unsigned high = ~0U;
    while (low < high) {
      const unsigned pivot = low + (high - low) / 2;
      int count = 0;
      unsigned below = low;
      unsigned above = high;
      for (int i = 0; i < side * side; ++i) {
        const unsigned key = sort_key(lane_of(image(x - radius + i % side, y - radius + i / side), lane));
        count += key <= pivot ? 1 : 0;
        below = key <= pivot ? greater(below, key) : below;
        above = key > pivot ? lesser(above, key) : above;
      }
      (count > side * side / 2 ? high : low) = count > side * side / 2 ? below : above;
    }
    return from_sort_key(low);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    return each(Rgba{0, 1, 2, 3}, [&](float lane) { return median_of(image, x, y, static_cast<int>(lane)); });
  }
};

}  // namespace tt
