// All that a filter's header needs. A filter is a struct with
//
//   static constexpr About about;                 its name and help
//   static constexpr void describe(auto& param);  one call of `param` for each parameter
//
// and one of three shapes:
//
//   pointwise  Rgba operator()(Rgba c) const, or (Rgba c, const auto& at) to see `at.x`, `at.y` and `at(input)`
//   gather     Rgba operator()(const auto& image, int x, int y) const, reading `image(x, y)` and `image[input](x, y)`
//   recipe     int plan(auto& passes, int image) const, which appends the passes named by `using Passes = List<...>`;
//              with image parameters, it takes their numbers as a third argument
//
// These members are optional:
//
//   const char* value_error() const                   what is wrong with values that are each in range, or nullptr
//   const char* input_error(const ImageDesc&) const    the same, for what does not suit the input
//   ImageDesc output(ImageDesc input) const       if the result differs from the input
//   void prepare(const ImageDesc& input)          works out constants, once and on the host
//   Border border                                 for a gather; the default is clamp
//   float cost() const                            for a gather: about how many pixels it reads for each that it writes
//   int reach() const                             the rows above and below that a result depends on, if neither other
//                                                 rows nor its place matter; by default 0 if it is pointwise, else
//                                                 `whole_reach`
//   static constexpr bool averages = true         for a gather, or a recipe of such: weight colour by alpha
//   static constexpr bool picks = true            for a gather that only picks values: keep the input's sample type
//   static constexpr bool channelwise = true      it treats each channel of data alike and alone, so a stack of such
//                                                 filters takes any number; `bool channelwise() const` if that depends
//   static constexpr bool affine = true           for a pointwise filter that is a matrix and an offset everywhere, and
//                                                 so gives the same before and after a blur
//   static constexpr bool monotonic = true        for one that keeps or reverses the order of each channel's values,
//                                                 and so gives the same before and after a median
//   static constexpr bool keeps_unit_range = true for one that maps 0..1 into 0..1, and does not read its position
//   Structure structure                           up to 8 bytes of choices, with no padding, that generated kernels are
//                                                 specialised to; never a continuous value
//   static constexpr bool local = true            for a gather that reads only its own pixel, and tables by `stored`:
//                                                 generated kernels fuse it, and precompiled ones are spared its code.
//                                                 It may read `header(image)` once, and take that as a 4th argument
//   static constexpr bool sets_alpha = true       for a pointwise filter; otherwise alpha passes through
//   static constexpr bool measures = true         its result is data, whatever it reads
//   static Colour reads_as(Colour own)            the encoding to which its input is converted first
//   static Colour result_colour(Colour own)       the encoding of its result, if not its input's
//   static constexpr bool temporal = true         for a recipe that recalls the previous frame, unless given an image
//   static constexpr Sample result_sample         the type of results that are made from it, if not the source's
//   ResultScale result_scale() const              whether its values lie far outside 0..1, and so need f32
#pragma once

#include "core/param_spec.hpp"
#include "core/rgba.hpp"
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

/// Stands for what filters read from, where only the shape of a call matters.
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

/// What a pass does to its columns or its rows: the same, unless it has `axis(vertical)`.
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

/// A pass that is no function of a pixel's neighbourhood, and that each back end therefore writes for itself.
template <class Pass>
concept WholeImage = requires { Pass::whole_image; };

/// The spec of a length or a place in pixels.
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

/// Calls `take` with those of the first `channels` lanes that are neither NaN nor infinite.
TT_HD void for_each_finite(Rgba c, int channels, const auto& take) {
  TT_UNROLL
  for (int lane = 0; lane < 4; ++lane) {
    if (lane < channels && fabsf(lane_of(c, lane)) <= largest_float) take(lane_of(c, lane));
  }
}

/// For a gather through which alpha passes: `result`, with the alpha of `own` unless the fourth lane is data.
TT_HD Rgba keeping_alpha(Rgba result, Rgba own, Lanes lanes) {
  return {result.r, result.g, result.b, lanes == Lanes::four ? result.a : own.a};
}

/// Factors that make a sum of squares over the lanes one over the image's channels. An alpha lane that is no
/// channel gets 0, as it changes at a zero border.
TT_HD Rgba channel_scale(const ImageDesc& desc) {
  const float colour = desc.lanes() <= Lanes::gray_alpha ? 0.57735027F : 1.0F;
  return {colour, colour, colour, desc.alpha != Alpha::none || desc.format.channels == 4 ? 1.0F : 0.0F};
}

}  // namespace tt
