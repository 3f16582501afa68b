#pragma once

#include "kernels/filter.hpp"

namespace tt {

// Conversions between straight and premultiplied alpha, which the planner inserts around filters that need them.

struct Premultiply {
  TT_HD static ImageDesc output(ImageDesc input) {
    return input.with_channels(input.format.channels, Alpha::premultiplied);
  }
  TT_HD Rgba operator()(Rgba c) const { return scale_rgb(c, c.a); }
};

struct Unpremultiply {
  TT_HD static ImageDesc output(ImageDesc input) { return input.with_channels(input.format.channels, Alpha::straight); }
  TT_HD Rgba operator()(Rgba c) const { return scale_rgb(c, fabsf(c.a) > 1e-30F ? fast_reciprocal(c.a) : 1.0F); }
};

}  // namespace tt
