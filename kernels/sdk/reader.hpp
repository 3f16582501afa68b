// How every pass reads pixels: format conversion, border handling and alpha premultiplication.
#pragma once

#include "core/param_spec.hpp"
#include "core/pixels/texel.hpp"
#include "core/pixels/view.hpp"
#include "kernels/sdk/border.hpp"

namespace tt {

template <class Fetch>
TT_HD Rgba bilinear(float x, float y, const Fetch& fetch) {
  const float across = x - floorf(x);
  const float down = y - floorf(y);
  const auto left = static_cast<int>(floorf(x));
  const auto top = static_cast<int>(floorf(y));
  // A neighbour with zero weight is not read, so that an integer position gives its pixel even beside a NaN.
  const int right = across > 0 ? left + 1 : left;
  const auto row = [&](int j) { return mix(fetch(left, j), fetch(right, j), across); };
  return mix(row(top), row(down > 0 ? top + 1 : top), down);
}

/// Samples bilinearly, with (0, 0) at the centre of the first pixel. Any position is safe, and a NaN position gives 0.
/// Hardware texture filtering is not used: its weights are coarse enough to put an 8-bit result two levels out.
template <class AnyReader>
TT_HD Rgba read_between(const AnyReader& in, float x, float y) {
  const auto width = static_cast<float>(in.view.desc.width);
  const auto height = static_cast<float>(in.view.desc.height);
  const bool inside = x >= 0 && y >= 0 && x <= width - 1 && y <= height - 1;
  if (inside && !in.premultiply) return spread(bilinear(x, y, [&](int i, int j) { return in.stored(i, j); }), in.lanes);
  if (!inside) {
    x = brought_near(x, width, in.border);
    y = brought_near(y, height, in.border);
    if (x != x || y != y) return {};  // NOLINT(misc-redundant-expression): NVRTC has no std::isnan.
  }
  return bilinear(x, y, in);
}

struct Reader {
  ImageView view{};
  Lanes lanes = Lanes::four;
  Border border = Border::clamp;
  bool premultiply = false;

  /// Makes a reader that premultiplies if `weighted` is set and the image has alpha that is not yet premultiplied. An
  /// image parameter with alpha counts as a second frame, so it is premultiplied like the main input.
  static Reader of(const ImageView& view, Border border, bool weighted) {
    const Alpha alpha = view.desc.alpha;
    return {view, view.desc.lanes(), border, weighted && alpha != Alpha::none && alpha != Alpha::premultiplied};
  }

  /// Reads the pixel at any position, applying the border mode.
  TT_HD Rgba operator()(int x, int y) const {
#ifdef __CUDACC_RTC__
    int2 at{x, y};
    if (static_cast<unsigned>(x) >= view.desc.width || static_cast<unsigned>(y) >= view.desc.height)
      at = resolve_both(x, y, view.desc.width, view.desc.height, border);
    return each(interpret(stored(at.x, at.y)), [&](float lane) { return (at.x | at.y) < 0 ? 0 : lane; });
#else
    x = resolve(x, view.desc.width, border);
    y = resolve(y, view.desc.height, border);
    return (x | y) < 0 ? Rgba{} : interpret(stored(x, y));
#endif
  }

  /// Reads a pixel inside the image, with its channels in stored order from the first lane. On a GPU this is one
  /// texture instruction for every format.
  TT_HD Rgba stored(int x, int y) const {
#ifdef __CUDA_ARCH__
    const float4 v = tex2D<float4>(view.texture, x, y);
    return {v.x, v.y, v.z, v.w};
#else
    return with_texel_type(view.desc.format,
                           [&]<class Stored>(Stored) { return decode(view.row<Stored>(y)[x], Lanes::four); });
#endif
  }

  TT_HD Rgba between(float x, float y) const { return read_between(*this, x, y); }

  TT_HD Rgba interpret(Rgba stored) const {
    const Rgba c = spread(stored, lanes);
    return scale_rgb(c, premultiply ? c.a : 1.0F);
  }
};

/// The `image` argument of a gather: readers for its main input and its image parameters.
struct Readers {
  static constexpr int capacity = 8;
  Reader readers[capacity];

  TT_HD Rgba operator()(int x, int y) const { return readers[0](x, y); }
  TT_HD Rgba stored(int x, int y) const { return readers[0].stored(x, y); }
  TT_HD Rgba between(float x, float y) const { return readers[0].between(x, y); }
  TT_HD const Reader& operator[](Input input) const { return readers[1 + input.slot]; }
};

}  // namespace tt
