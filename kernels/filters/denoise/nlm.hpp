#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Nlm {
  static constexpr About about{"nlm", "Denoise",
                               "Non-local means: averages the pixels nearby whose surroundings look alike."};
  static constexpr bool averages = true;
  static constexpr int max_patch = 5;
  static constexpr int max_search = 15;
  int patch = 2;
  int search = 5;
  float strength = 0.05F;
  Border border = Border::clamp;
  Rgba scale{};  ///< A weight is 2^-(the sum over the patch of |scale difference|^2).

  static constexpr void describe(auto& param) {
    param(&Nlm::patch,
          {.key = "patch", .range = {0, max_patch}, .help = "The radius of the squares that are compared."});
    param(&Nlm::search,
          {.key = "search", .range = {0, max_search}, .help = "The radius of the square that is searched."});
    param(&Nlm::strength, {.key = "strength",
                           .range = {1e-6, 1e9},
                           .slider = {0.003, 0.5},
                           .logarithmic = true,
                           .help = "A pixel weighs exp(-d / strength^2), where d is the mean squared difference of the "
                                   "patches. Start near the noise's deviation."});
    param(&Nlm::border, border_spec);
  }

  void prepare(const ImageDesc& input) {
    const int channels = input.format.channels - (input.alpha == Alpha::opaque ? 1 : 0);
    scale = channel_scale(input) *
            (sqrtf(1.44269504F / static_cast<float>(channels)) / (static_cast<float>(2 * patch + 1) * strength));
  }

  int reach() const { return patch + search; }
  float cost() const { return static_cast<float>(4 * (2 * search + 1) * (2 * search + 1)); }

  TT_HD float distance(const auto& image, int x, int y, int dx, int dy) const {
    float sum = 0;
    for (int v = y - patch; v <= y + patch; ++v) {
      for (int u = x - patch; u <= x + patch; ++u) {
        const Rgba apart = (image(u + dx, v + dy) - image(u, v)) * scale;
        sum += dot(apart, apart);
      }
    }
    return sum;
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    Rgba sum{};
    float total = 0;
    for (int dy = -search; dy <= search; ++dy) {
      for (int dx = -search; dx <= search; ++dx) {
        const float weight = fast_exp2(-distance(image, x, y, dx, dy));
        sum += image(x + dx, y + dy) * weight;
        total += weight;
      }
    }
    return sum * (1 / total);
  }
};

}  // namespace tt
