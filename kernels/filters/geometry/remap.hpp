#pragma once

#include "kernels/filter.hpp"

namespace tt {

TT_HD const char* map_error(const Input& map, const Input& first) {
  if (!is_float(map.desc.format.sample)) return "a map must be of floats, as integer samples are read as 0..1";
  return map.desc.same_size(first.desc) ? nullptr : "its maps must be the same size";
}

struct Remap {
  static constexpr About about{"remap", "Geometry",
                               "Samples the image, bilinearly, where two maps say. The result has their size."};
  static constexpr bool averages = true;
  Input map_x{};
  Input map_y{};
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Remap::map_x,
          {.key = "map_x", .help = "Columns, in pixels, with 0 at the first one's centre. NaN gives 0."});
    param(&Remap::map_y, {.key = "map_y", .help = "Rows, likewise."});
    param(&Remap::border, border_spec);
  }

  const char* input_error(const ImageDesc& /*input*/) const {
    const char* const first = map_error(map_x, map_x);
    return first != nullptr ? first : map_error(map_y, map_x);
  }

  ImageDesc output(ImageDesc input) const { return input.with_size(map_x.desc.width, map_x.desc.height); }
  static float cost() { return 6; }
  bool channelwise() const { return map_x.desc.format.channels == 1 && map_y.desc.format.channels == 1; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    return image.between(image[map_x].stored(x, y).r, image[map_y].stored(x, y).r);
  }
};

struct Stitch {
  static constexpr About about{"stitch", "Geometry",
                               "Remaps two frames and adds them by weight, as for a panorama. Not normalised."};
  static constexpr bool averages = true;
  Input with{};
  Input map_x0{};
  Input map_y0{};
  Input weight0{};
  Input map_x1{};
  Input map_y1{};
  Input weight1{};
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Stitch::with, {.key = "with", .help = "The second frame, of any size.", .picture = true});
    param(&Stitch::map_x0, {.key = "map_x0", .help = "Columns of the first frame, as for remap."});
    param(&Stitch::map_y0, {.key = "map_y0", .help = "Its rows."});
    param(&Stitch::weight0,
          {.key = "weight0", .help = "Its weight. Where that is 0, the frame and its maps are not read."});
    param(&Stitch::map_x1, {.key = "map_x1", .help = "Columns of the second frame."});
    param(&Stitch::map_y1, {.key = "map_y1", .help = "Its rows."});
    param(&Stitch::weight1, {.key = "weight1", .help = "Its weight."});
    param(&Stitch::border, border_spec);
  }

  const char* input_error(const ImageDesc& input) const {
    const Input maps[]{map_x0, map_y0, map_x1, map_y1};
    for (const Input& map : maps) {
      if (const char* const wrong = map_error(map, map_x0)) return wrong;
    }
    if (!weight0.desc.same_size(map_x0.desc) || !weight1.desc.same_size(map_x0.desc))
      return "its weights must be the size of its maps";
    const bool alike = with.desc.format.channels == input.format.channels &&
                       (with.desc.alpha == Alpha::none) == (input.alpha == Alpha::none);
    return alike ? nullptr : "its frames must have the same channels";
  }

  ImageDesc output(ImageDesc input) const {
    // Pixels where neither frame has weight are transparent.
    if (input.alpha == Alpha::opaque) input.alpha = Alpha::straight;
    return input.with_size(map_x0.desc.width, map_x0.desc.height);
  }

  static float cost() { return 14; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const auto part = [&](const auto& frame, Input map_x, Input map_y, Input weight) {
      const float share = image[weight].stored(x, y).r;
      return share == 0 ? Rgba{} : frame.between(image[map_x].stored(x, y).r, image[map_y].stored(x, y).r) * share;
    };
    return part(image, map_x0, map_y0, weight0) + part(image[with], map_x1, map_y1, weight1);
  }
};

}  // namespace tt
