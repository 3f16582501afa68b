#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Demosaic {
  static constexpr About about{"demosaic", "Channels",
                               "Interpolates one channel of Bayer samples to red, green and blue."};
  /// The Bayer pattern. Its value is the red sample's column plus twice its row.
  enum class Pattern : unsigned char { rggb, grbg, gbrg, bggr };
  enum class Method : unsigned char { malvar, bilinear };
  Pattern pattern = Pattern::rggb;
  Method method = Method::malvar;
  Border border = Border::mirror;  ///< The only border mode that continues the Bayer pattern.

  static constexpr void describe(auto& param) {
    param(&Demosaic::pattern,
          {.key = "pattern", .choices = "rggb|grbg|gbrg|bggr", .help = "The top left 2x2 samples, row by row."});
    param(&Demosaic::method, {.key = "method",
                              .choices = "malvar|bilinear",
                              .help = "malvar is Malvar, He and Cutler's 5x5 filter, which has less false colour."});
  }

  static const char* input_error(const ImageDesc& input) {
    return input.lanes() == Lanes::gray ? nullptr : "it needs an image of one channel";
  }

  static ImageDesc output(ImageDesc input) { return input.with_channels(3); }
  static float cost() { return 13; }

  /// The colour at a sample that lies `across` and `down` from a red one, each 0 or 1. `at(dx, dy)` reads samples.
  /// Malvar's filter is the bilinear one, corrected by the curvature of the sample's own colour.
  TT_HD static Rgba colour_at(const auto& at, int across, int down, Method method) {
    const float own = at(0, 0);
    const float beside = at(-1, 0) + at(1, 0);
    const float above = at(0, -1) + at(0, 1);
    const float corners = at(-1, -1) + at(1, -1) + at(-1, 1) + at(1, 1);
    const float far_beside = at(-2, 0) + at(2, 0);
    const float far_above = at(0, -2) + at(0, 2);
    const auto corrected = [&](float bilinear, float correction) {
      return method == Method::malvar ? bilinear + correction / 8 : bilinear;
    };
    if (across == down) {
      const float curvature = 4 * own - far_beside - far_above;
      const float green = corrected((beside + above) / 4, curvature);
      const float opposite = corrected(corners / 4, 1.5F * curvature);
      return across == 0 ? Rgba{own, green, opposite, 1} : Rgba{opposite, green, own, 1};
    }
    const float in_row = corrected(beside / 2, 5 * own - corners - far_beside + far_above / 2);
    const float in_column = corrected(above / 2, 5 * own - corners - far_above + far_beside / 2);
    return down == 0 ? Rgba{in_row, own, in_column, 1} : Rgba{in_column, own, in_row, 1};
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const int red = static_cast<int>(pattern);
    return colour_at([&](int dx, int dy) { return image(x + dx, y + dy).r; }, (x ^ red) & 1, (y ^ red >> 1) & 1,
                     method);
  }
};

}  // namespace tt
