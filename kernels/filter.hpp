// The interface of built-in filters, and everything that a filter's header needs. A filter is a struct with
//
//   static constexpr About about;                 its name and help
//   static constexpr void describe(auto& param);  one call of `param` for each parameter
//
// and one of three forms:
//
//   pointwise  Rgba operator()(Rgba c) const, or (Rgba c, const auto& at) to see `at.x`, `at.y` and `at(input)`
//   gather     Rgba operator()(const auto& image, int x, int y) const, reading `image(x, y)` and `image[input](x, y)`
//   recipe     int plan(auto& passes, int image) const, which appends the passes named by `using Passes = List<...>`;
//              with image parameters, it takes their image numbers as a third argument
//
// These members are optional:
//
//   const char* value_error() const           an error message if values that are each in range are invalid together,
//                                             or nullptr
//   const char* input_error(const ImageDesc&) const
//                                             an error message if the filter cannot take this input, or nullptr
//   ImageDesc output(ImageDesc input) const   describes the result, if it differs from the input
//   void prepare(const ImageDesc& input)      precomputes constants, once and on the host
//   Border border                             a gather's border mode; the default is clamp
//   float cost() const                        about how many pixels a gather reads per pixel that it writes
//   int reach() const                         how many rows above and below a pixel its result depends on, provided
//                                             that neither other rows nor its position matter; by default 0 for a
//                                             pointwise filter, and otherwise `whole_reach`
//   static constexpr bool averages = true     a gather, or a recipe of gathers, reads colour premultiplied by alpha
//   static constexpr bool picks = true        a gather only selects input values, so it keeps the input's sample type
//   static constexpr bool channelwise = true  the filter treats all data channels alike and independently, so a stack
//                                             of such filters takes any number of channels; define `bool channelwise()
//                                             const` if that depends on the parameters
//   static constexpr bool affine = true       a pointwise filter is the same matrix and offset at every pixel, so it
//                                             commutes with a blur
//   static constexpr bool monotonic = true    a pointwise filter keeps or reverses the order of each channel's values,
//                                             so it commutes with a median
//   static constexpr bool keeps_unit_range = true
//                                             a pointwise filter maps 0..1 into 0..1, and does not read its position
//   Structure structure                       up to 8 bytes of discrete choices, with no padding, that generated
//                                             kernels are specialised for; never a continuous value
//   static constexpr bool local = true        a gather reads only its own pixel, and lookup tables through `stored`.
//                                             Generated kernels fuse it, and precompiled kernels do not carry its code
//                                             as a step. It may define `header(image)`, which is evaluated once and
//                                             passed to it as a fourth argument
//   static constexpr bool sets_alpha = true   a pointwise filter sets alpha; otherwise alpha passes through
//   static constexpr bool measures = true     the result is non-colour data, whatever the input is
//   static Colour reads_as(Colour own)        the colour encoding to which the input is converted first
//   static Colour result_colour(Colour own)   the colour encoding of the result, if it differs from the input's
//   static constexpr bool temporal = true     a recipe reads the previous frame, unless it is given a second image
//   static constexpr Sample result_sample     the sample type of results derived from this filter, if not the source's
//   ResultScale result_scale() const          whether the result lies far outside 0..1, and so needs f32
#pragma once

#include "core/param_spec.hpp"
#include "core/pixels/rgba.hpp"
#include "kernels/sdk/border.hpp"

namespace tt {

inline constexpr int whole_reach = 1 << 20;

inline constexpr float largest_float = 3.40282347e38F;

enum class Neighbours : unsigned char { four, eight };

struct About {
  const char* name;
  const char* group;
  const char* help;
};

template <class Filter>
concept Recipe = requires { typename Filter::Passes; };

/// A placeholder for a filter's `image` or `at` argument, for concepts that only check the signature of a call.
struct AnyPixels {
  int x;
  int y;
  TT_HD Rgba operator()(Input /*input*/) const { return {}; }
  TT_HD Rgba operator()(int /*x*/, int /*y*/) const { return {}; }
  TT_HD AnyPixels operator[](Input /*input*/) const { return *this; }
};

template <class Filter>
concept Pointwise =
    requires(Filter filter) { filter(Rgba{}); } || requires(Filter filter) { filter(Rgba{}, AnyPixels{}); };

/// The filter that a separable pass applies along one axis: `pass.axis(vertical)` if it exists, or else the pass
/// itself.
template <class Pass>
auto axis_of(const Pass& pass, [[maybe_unused]] bool vertical) {
  if constexpr (requires { pass.axis(vertical); }) {
    return pass.axis(vertical);
  } else {
    return pass;
  }
}

/// A pass that filters one axis and then the other with `Rgba along(const auto& line, int i) const`, reading `line(i)`.
template <class Pass>
concept Separable = requires(Pass pass, Rgba (*line)(int)) { axis_of(pass, true).along(line, 0); };

/// A pass whose result is not a function of each pixel's neighbourhood, so each back end implements it separately.
template <class Pass>
concept WholeImage = requires { Pass::whole_image; };

/// The spec of a parameter that is a length or a position in pixels.
constexpr ParamSpec side_spec(const char* key, const char* help) {
  return {.key = key, .range = {0, 32768}, .slider = {0, 4096}, .help = help};
}

/// The spec of a square window's radius.
constexpr ParamSpec radius_spec(double most) {
  return {.key = "radius",
          .range = {0, most},
          .slider = {1, most},
          .logarithmic = most > 32,
          .help = "The square window is 2 radius + 1 wide."};
}

/// How many of a pixel's lanes, from the first, are channels other than alpha.
TT_HD constexpr int colour_channels(Lanes lanes) {
  if (lanes >= Lanes::rgb) return lanes == Lanes::four ? 4 : 3;
  return lanes == Lanes::pair ? 2 : 1;
}

/// Calls `take` with each finite value among the first `channels` lanes of `c`.
TT_HD void for_each_finite(Rgba c, int channels, const auto& take) {
  TT_UNROLL
  for (int lane = 0; lane < 4; ++lane) {
    if (lane < channels && fabsf(lane_of(c, lane)) <= largest_float) take(lane_of(c, lane));
  }
}

/// Maps a float to an unsigned key that sorts in the same order, with NaNs at the ends.
TT_HD unsigned sort_key(float value) {
  const auto bits = bits_as<unsigned>(value);
  return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
}

TT_HD float from_sort_key(unsigned key) { return bits_as<float>(key >> 31 != 0 ? key ^ 1U << 31 : ~key); }

/// Passes alpha through a gather: returns `result` with the alpha of `own`, unless the fourth lane holds data.
TT_HD Rgba keeping_alpha(Rgba result, Rgba own, Lanes lanes) {
  return {result.r, result.g, result.b, lanes == Lanes::four ? result.a : own.a};
}

/// Per-lane factors that make a sum of squares over the four lanes equal the sum over the image's channels. An alpha
/// lane that is not a channel gets 0, because its value changes at a zero border.
TT_HD Rgba channel_scale(const ImageDesc& desc) {
  const float colour = desc.lanes() <= Lanes::gray_alpha ? 0.57735027F : 1.0F;
  return {colour, colour, colour, desc.alpha != Alpha::none || desc.format.channels == 4 ? 1.0F : 0.0F};
}

}  // namespace tt
