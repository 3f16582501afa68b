#pragma once

#include "core/param_spec.hpp"

namespace tt {

enum class Border : unsigned char { clamp, mirror, wrap, zero };

inline constexpr ParamSpec border_spec{.key = "border",
                                       .choices = "clamp|mirror|wrap|zero",
                                       .help = "What lies outside the image. Mirror does not repeat the edge pixel."};

/// Applies the border mode: maps `index` into 0..size-1, or to -1 outside a zero border. It loops once for each
/// multiple of `size` that the index lies outside, which is far less GPU code than a remainder.
TT_HD int resolve(int index, int size, Border border) {
  if (border == Border::clamp) return clamped(index, 0, size - 1);
  const bool mirror = border == Border::mirror && size > 1;
#ifdef __CUDACC_RTC__
#pragma unroll 1  // User kernels compile faster without unrolling.
#endif
  while (static_cast<unsigned>(index) >= static_cast<unsigned>(size)) {
    if (border == Border::zero) return -1;
    const int mirrored = index < 0 ? -index : 2 * size - 2 - index;
    const int wrapped = index < 0 ? index + size : index - size;
    index = mirror ? mirrored : wrapped;
  }
  return index;
}

#ifdef __CUDACC_RTC__
/// Applies `resolve` to x and y. It is not inlined, as user kernels compile faster without a copy at every read.
__device__ __noinline__ inline int2 resolve_both(int x, int y, int width, int height, Border border) {
  return {resolve(x, width, border), resolve(y, height, border)};
}
#endif

/// Maps any `position` to one near the image that reads the same value under the border mode. With a repeating border
/// (wrap or mirror), an infinite position gives NaN.
TT_HD float brought_near(float position, float size, Border border) {
  if (border == Border::clamp || border == Border::zero) return clamped(position, -1.0F, size);
  return fmodf(position, border == Border::wrap ? size : greater(2 * size - 2, 1.0F));
}

}  // namespace tt
