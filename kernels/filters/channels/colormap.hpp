#pragma once

#include "core/texel.hpp"
#include "kernels/filter.hpp"

namespace tt {

/// Every fifth colour of the maps by van der Walt, Smith and Firing (CC0). They are no argument of the kernel, as
/// threads that read different ones from there would take turns.
TT_TABLE unsigned colormap_knots[3][52]{
    {0x440154, 0x46085C, 0x471063, 0x481769, 0x481D6F, 0x482475, 0x472A7A, 0x46307E, 0x453781, 0x433D84, 0x414287,
     0x3F4889, 0x3D4E8A, 0x3A538B, 0x38598C, 0x355E8D, 0x33638D, 0x31688E, 0x2E6D8E, 0x2C718E, 0x2A768E, 0x297B8E,
     0x27808E, 0x25848E, 0x23898E, 0x218E8D, 0x20928C, 0x1F978B, 0x1E9C89, 0x1FA188, 0x21A585, 0x24AA83, 0x28AE80,
     0x2EB37C, 0x35B779, 0x3DBC74, 0x46C06F, 0x50C46A, 0x5AC864, 0x65CB5E, 0x70CF57, 0x7CD250, 0x89D548, 0x95D840,
     0xA2DA37, 0xB0DD2F, 0xBDDF26, 0xCAE11F, 0xD8E219, 0xE5E419, 0xF1E51D, 0xFDE725},
    {0x000004, 0x02020C, 0x050417, 0x0A0722, 0x10092D, 0x160B39, 0x1E0C45, 0x260C51, 0x2F0A5B, 0x380962, 0x400A67,
     0x490B6A, 0x510E6C, 0x59106E, 0x61136E, 0x69166E, 0x71196E, 0x781C6D, 0x801F6C, 0x88226A, 0x902568, 0x982766,
     0xA02A63, 0xA82E5F, 0xB0315B, 0xB73557, 0xBF3952, 0xC63D4D, 0xCC4248, 0xD34743, 0xD94D3D, 0xDF5337, 0xE45A31,
     0xE9612B, 0xED6925, 0xF1711F, 0xF47918, 0xF78212, 0xF98B0B, 0xFA9407, 0xFB9D07, 0xFCA60C, 0xFCB014, 0xFBBA1F,
     0xFAC42A, 0xF8CD37, 0xF6D746, 0xF4E156, 0xF2EA69, 0xF2F27D, 0xF5F992, 0xFCFFA4},
    {0x0D0887, 0x1B068D, 0x260591, 0x2F0596, 0x38049A, 0x41049D, 0x4903A0, 0x5102A3, 0x5901A5, 0x6100A7, 0x6900A8,
     0x7100A8, 0x7801A8, 0x8004A8, 0x8707A6, 0x8E0CA4, 0x9511A1, 0x9C179E, 0xA21D9A, 0xA82296, 0xAE2892, 0xB42E8D,
     0xBA3388, 0xBF3984, 0xC43E7F, 0xC9447A, 0xCD4A76, 0xD24F71, 0xD6556D, 0xDA5B69, 0xDE6164, 0xE26660, 0xE66C5C,
     0xE97257, 0xED7953, 0xF07F4F, 0xF3854B, 0xF58C46, 0xF79342, 0xF99A3E, 0xFBA139, 0xFCA835, 0xFDAF31, 0xFEB72D,
     0xFEBE2A, 0xFDC627, 0xFCCE25, 0xFBD724, 0xF8DF25, 0xF6E826, 0xF3F027, 0xF0F921}};

struct Colormap {
  static constexpr About about{"colormap", "Channels", "Shows luma in false colour. The result has three channels."};
  static constexpr bool local = true;
  enum class Map : unsigned char { viridis, inferno, plasma };
  static constexpr int knots = sizeof(colormap_knots[0]) / sizeof(unsigned);
  Map map = Map::viridis;
  float low = 0;
  float high = 1;

  static constexpr void describe(auto& param) {
    param(&Colormap::map,
          {.key = "map", .choices = "viridis|inferno|plasma", .help = "Matplotlib's map of that name."});
    param(&Colormap::low,
          {.key = "low", .range = {-1e9, 1e9}, .slider = {0, 1}, .help = "The value at the map's start."});
    param(&Colormap::high, {.key = "high", .range = {-1e9, 1e9}, .slider = {0, 1}, .help = "The value at its end."});
  }

  const char* value_error() const { return low == high ? "low and high must differ" : nullptr; }

  static ImageDesc output(ImageDesc input) { return {input.width, input.height, {Sample::f32, 3}}; }

  TT_HD const unsigned* colours() const { return colormap_knots[static_cast<int>(map)]; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const float place = saturated((luma(image(x, y)) - low) / (high - low)) * (knots - 1);
    const int knot = lesser(static_cast<int>(place), knots - 2);
    const auto colour = [&](int i) {
      const auto byte = [&](int shift) {
        return bits_as<float>((colours()[i] >> shift & 255) | 0x4B000000U) - integer_bias;
      };
      return Rgba{byte(16), byte(8), byte(0), 255} * (1.0F / 255);
    };
    return mix(colour(knot), colour(knot + 1), place - static_cast<float>(knot));
  }
};

}  // namespace tt
