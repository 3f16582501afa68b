#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Bilateral {
  static constexpr About about{"bilateral", "Denoise",
                               "Averages neighbours that are near both in place and in colour."};
  static constexpr bool averages = true;
  static constexpr int max_radius = 15;
  int radius = 3;
  float sigma_space = 2;
  float sigma_color = 0.1F;
  Border border = Border::clamp;
  float space_rate = 0;  ///< A weight is 2^-(space_rate distance^2 + |colour_scale difference|^2).
  Rgba colour_scale{};

  static constexpr void describe(auto& param) {
    param(&Bilateral::radius, radius_spec(max_radius));
    param(&Bilateral::sigma_space,
          {.key = "sigma_space", .range = {0.01, 1e6}, .slider = {0.3, 30}, .logarithmic = true, .help = "In pixels."});
    param(&Bilateral::sigma_color, {.key = "sigma_color",
                                    .range = {1e-6, 1e9},
                                    .slider = {0.003, 1},
                                    .logarithmic = true,
                                    .help = "Of the Euclidean distance over all channels."});
    param(&Bilateral::border, border_spec);
  }

  void prepare(const ImageDesc& input) {
    constexpr float half_log2_e = 0.72134752F;
    space_rate = half_log2_e / (sigma_space * sigma_space);
    colour_scale = channel_scale(input) * (sqrtf(half_log2_e) / sigma_color);
  }

  int reach() const { return radius; }
  float cost() const { return static_cast<float>((2 * radius + 1) * (2 * radius + 1)); }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba centre = image(x, y);
    Rgba sum{};
    float total = 0;
    for (int dy = -radius; dy <= radius; ++dy) {
      for (int dx = -radius; dx <= radius; ++dx) {
        const Rgba c = image(x + dx, y + dy);
        const Rgba apart = (c - centre) * colour_scale;
        const float weight = fast_exp2(-space_rate * static_cast<float>(dx * dx + dy * dy) - dot(apart, apart));
        sum += c * weight;
        total += weight;
      }
    }
    return sum * (1 / total);
  }
};

}  // namespace tt
