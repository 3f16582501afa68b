// How every pass reads pixels: conversion, border and alpha.
#pragma once

#include "core/param_spec.hpp"
#include "core/texel.hpp"
#include "core/view.hpp"
#include "kernels/border.hpp"

namespace tt {

struct Reader {
  ImageView view{};
  Lanes lanes = Lanes::four;
  Border border = Border::clamp;
  bool premultiply = false;

  /// The pixel at any position.
  TT_HD Rgba operator()(int x, int y) const {
    x = resolve(x, view.desc.width, border);
    y = resolve(y, view.desc.height, border);
    return (x | y) < 0 ? Rgba{} : interpret(stored(x, y));
  }

  /// The channels of a pixel inside the image, from the left. On a GPU this is one instruction for every format.
  TT_HD Rgba stored(int x, int y) const {
#ifdef __CUDA_ARCH__
    const float4 v = tex2D<float4>(view.texture, x, y);
    return {v.x, v.y, v.z, v.w};
#else
    return with_texel_type(view.desc.format,
                           [&]<class Stored>(Stored) { return decode(view.row<Stored>(y)[x], Lanes::four); });
#endif
  }

  TT_HD Rgba interpret(Rgba stored) const {
    const Rgba c = spread(stored, lanes);
    return scale_rgb(c, premultiply ? c.a : 1.0F);
  }
};

/// What a gather reads: its own input and its image parameters.
struct Readers {
  static constexpr int capacity = 8;
  Reader readers[capacity];

  TT_HD Rgba operator()(int x, int y) const { return readers[0](x, y); }
  TT_HD const Reader& operator[](Input input) const { return readers[1 + input.slot]; }
};

}  // namespace tt
