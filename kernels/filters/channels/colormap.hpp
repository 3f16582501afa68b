#pragma once

#include "core/pixels/texel.hpp"
#include "kernels/filter.hpp"

namespace tt {

/// Every fifth colour of the three maps by van der Walt, Smith and Firing (CC0), of Mikhailov's Turbo and of Moreland's
/// cool-to-warm map. The last row is black and 51 colours for labels, each far from those before it. The table is not a
/// kernel argument, because threads that read different entries from there would be serialised.
TT_TABLE unsigned colormap_knots[6][52]{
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
     0xFEBE2A, 0xFDC627, 0xFCCE25, 0xFBD724, 0xF8DF25, 0xF6E826, 0xF3F027, 0xF0F921},
    {0x30123B, 0x36215F, 0x3B2F80, 0x3F3E9C, 0x424BB5, 0x4559CB, 0x4666DD, 0x4773EB, 0x4680F6, 0x458CFD, 0x4099FF,
     0x38A5FB, 0x2FB2F4, 0x27BEE9, 0x1FC9DD, 0x1AD4D0, 0x18DDC2, 0x1AE4B6, 0x22EBAA, 0x2FF19B, 0x3FF68A, 0x52FA7A,
     0x65FD69, 0x79FE59, 0x8BFF4B, 0x9CFE40, 0xA9FB39, 0xB7F735, 0xC3F134, 0xD0EA34, 0xDBE236, 0xE5D938, 0xEECF3A,
     0xF5C53A, 0xFABA39, 0xFDAE35, 0xFEA130, 0xFE932A, 0xFC8423, 0xF9751D, 0xF46617, 0xEF5811, 0xE84B0C, 0xE14109,
     0xD83706, 0xCE2D04, 0xC32503, 0xB71D02, 0xA91601, 0x9B0F01, 0x8B0902, 0x7A0403},
    {0x3B4CC0, 0x4055C8, 0x465ECF, 0x4C66D6, 0x536EDD, 0x5977E3, 0x5F7FE8, 0x6687ED, 0x6C8FF1, 0x7396F5, 0x7A9DF8,
     0x81A4FB, 0x88ABFD, 0x8FB1FE, 0x96B7FF, 0x9DBDFF, 0xA3C2FE, 0xAAC7FD, 0xB1CBFC, 0xB7CFF9, 0xBED2F6, 0xC4D5F3,
     0xCAD8EF, 0xCFDAEA, 0xD5DBE5, 0xDADCE0, 0xDFDBD9, 0xE4D9D2, 0xE9D5CB, 0xEDD2C3, 0xF0CDBB, 0xF2C9B4, 0xF5C4AC,
     0xF6BEA4, 0xF7B89C, 0xF7B194, 0xF7AA8C, 0xF6A385, 0xF59C7D, 0xF39475, 0xF08B6E, 0xED8366, 0xE97A5F, 0xE57058,
     0xE16751, 0xDC5D4A, 0xD65244, 0xD0473D, 0xCA3B37, 0xC32E31, 0xBB1B2C, 0xB40426},
    {0x000000, 0xF04E4E, 0x3D9BFF, 0x4CD964, 0xFFD23F, 0xC06CFF, 0x2EE6E0, 0xFF8F2B, 0xFF7AC8, 0xB4E63C, 0x8C8CFF,
     0xB87A4B, 0x1F9E89, 0x2121D9, 0xBFFFFF, 0x8C1515, 0xA61BB2, 0xFF26FF, 0x518C15, 0x4D588C, 0xFABFFF, 0x95B286,
     0x8CFF9F, 0xECFF8C, 0x5959FF, 0x8CCFFF, 0x5B158C, 0x8C5115, 0x26FF26, 0x99B21B, 0xFFA98C, 0xFF2693, 0x1BB227,
     0x9162B2, 0xD92121, 0x6EFF26, 0x8126FF, 0x6291B2, 0xB23E6F, 0xBED9A3, 0xC7A3D9, 0xD94CC1, 0x26FF93, 0x216DD9,
     0x153D8C, 0xEDFF26, 0xB28698, 0xFFDABF, 0xFF59FF, 0x788C69, 0x156E8C, 0x5BB23E}};

struct Colormap {
  static constexpr About about{"colormap", "Channels", "Shows luma in false colour. The result has three channels."};
  static constexpr bool local = true;
  enum class Map : unsigned char { viridis, inferno, plasma, turbo, diverging, categorical };
  static constexpr int knots = sizeof(colormap_knots[0]) / sizeof(unsigned);
  Map map = Map::viridis;
  float low = 0;
  float high = 1;
  float levels = 1;  ///< The label that a value of 1 stands for.

  static constexpr void describe(auto& param) {
    param(&Colormap::map, {.key = "map",
                           .choices = "viridis|inferno|plasma|turbo|diverging|categorical",
                           .help = "The first four are Matplotlib's. diverging is centred on 0, and reaches the larger "
                                   "of |low| and |high|. categorical gives each whole number a colour, and 0 black."});
    param(&Colormap::low,
          {.key = "low", .range = {-1e9, 1e9}, .slider = {0, 1}, .help = "The value at the map's start."});
    param(&Colormap::high, {.key = "high", .range = {-1e9, 1e9}, .slider = {0, 1}, .help = "The value at its end."});
  }

  const char* value_error() const { return low == high ? "low and high must differ" : nullptr; }

  static ImageDesc output(ImageDesc input) { return {input.width, input.height, {Sample::f32, 3}}; }

  void prepare(const ImageDesc& input) {
    if (!is_float(input.format.sample)) levels = input.format.sample == Sample::u8 ? 255 : 65535;
    if (map != Map::diverging) return;
    high = copysignf(fmaxf(fabsf(low), fabsf(high)), high - low);
    low = -high;
  }

  /// The index of a label's colour in the categorical map. The colours repeat, and NaN is black.
  TT_HD static int knot_of_label(float label) {
    const auto whole = static_cast<int>(fabsf(label) < 1e9F ? rintf(label) : 0);
    return whole == 0 ? 0 : 1 + ((whole - 1) % (knots - 1) + knots - 1) % (knots - 1);
  }

  TT_HD const unsigned* colours() const { return colormap_knots[static_cast<int>(map)]; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const auto colour = [&](int i) {
      const auto byte = [&](int shift) {
        return bits_as<float>((colours()[i] >> shift & 255) | 0x4B000000U) - integer_bias;
      };
      return Rgba{byte(16), byte(8), byte(0), 255} * (1.0F / 255);
    };
    const Rgba c = image(x, y);
    // Luma would not give a large grey label back exactly.
    if (map == Map::categorical) return colour(knot_of_label(c.r * levels));
    const float place = saturated((luma(c) - low) / (high - low)) * (knots - 1);
    const int knot = lesser(static_cast<int>(place), knots - 2);
    return mix(colour(knot), colour(knot + 1), place - static_cast<float>(knot));
  }
};

}  // namespace tt
