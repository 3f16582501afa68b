#pragma once

#include "core/pixels/colour_transform.hpp"
#include "kernels/filter.hpp"

namespace tt {

struct ConvertColor {
  static constexpr About about{"convert-color", "Tone",
                               "Converts to another encoding, with no clamping or tone mapping."};
  static constexpr bool local = true;
  enum class Target : unsigned char { srgb, linear, display_p3, rec2020, pq, hlg, acescg, ycbcr, lab, hsv };
  Target to = Target::srgb;
  NamedEncoding assume = NamedEncoding::unstated;
  bool implied = false;  ///< The conversion was inserted for another stage, and `result` is already set.
  Colour result{};
  ColourTransform transform{};
  ColourTransform::Steps structure{};

  static constexpr void describe(auto& param) {
    param(&ConvertColor::to,
          {.key = "to",
           .choices = "srgb|linear|display-p3|rec2020|pq|hlg|acescg|ycbcr|lab|hsv",
           .help = "The last three are scaled to 0..1, as in OpenCV's bytes, but with the hue in turns."});
    param(&ConvertColor::assume, {.key = "assume",
                                  .choices = "auto|srgb|linear|display-p3|rec2020|pq|hlg|acescg|ycbcr|lab|hsv",
                                  .help = "What the image is. auto goes by its description, and takes data for sRGB."});
  }

  void prepare(const ImageDesc& input) {
    if (!implied) result = colour_of(static_cast<NamedEncoding>(static_cast<int>(to) + 1));
    transform = transform_between(colour_of(assume, input.colour), result);
    structure = transform.steps;
    if (input.gray()) structure.mixes = false;  // Grey is the same under any primaries.
  }

  ImageDesc output(ImageDesc input) const {
    input.colour = result;
    if (!input.gray() || result.model == Model::rgb) return input;
    return input.with_channels(input.format.channels + 2, input.alpha);
  }

  static int reach() { return 0; }
  static float cost() { return 8; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const { return transform.apply(image(x, y), structure); }
};

}  // namespace tt
