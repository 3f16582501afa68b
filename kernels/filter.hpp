// All that a filter's header needs. A filter is a struct with
//
//   static constexpr About about;                 its name and help
//   static constexpr void describe(auto& param);  one call of `param` for each parameter
//
// and one of three shapes:
//
//   pointwise  Rgba operator()(Rgba c) const, or (Rgba c, const auto& at) to see `at.x`, `at.y` and `at(input)`
//   gather     Rgba operator()(const auto& image, int x, int y) const, reading `image(x, y)` and `image[input](x, y)`
//   recipe     int plan(auto& passes, int image) const, which appends the passes named by `using Passes = List<...>`
//
// These members are optional:
//
//   const char* problem() const                   what is wrong with values that are each in range, or nullptr
//   ImageDesc output(ImageDesc input) const       if the result differs from the input
//   void prepare(const ImageDesc& input)          works out constants, once and on the host
//   Border border                                 for a gather; the default is clamp
//   float cost() const                            for a gather: about how many pixels it reads for each that it writes
//   static constexpr bool averages = true         for a gather: weight colour by alpha
//   static constexpr bool sets_alpha = true       for a pointwise filter; otherwise alpha passes through
#pragma once

#include "core/param_spec.hpp"
#include "core/rgba.hpp"
#include "kernels/border.hpp"

namespace tt {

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

/// A pass that filters rows and then columns with `Rgba along(const auto& line, int i) const`, reading `line(i)`.
template <class Pass>
concept Separable = requires(Pass pass, Rgba (*line)(int)) { pass.along(line, 0); };

}  // namespace tt
