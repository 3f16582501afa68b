#pragma once

#include "core/param_spec.hpp"

namespace tt {

enum class Border : unsigned char { clamp, mirror, wrap, zero };

inline constexpr ParamSpec border_spec{.key = "border",
                                       .choices = "clamp|mirror|wrap|zero",
                                       .help = "What lies outside the image. Mirror does not repeat the edge pixel."};

/// The index in 0..size-1 that stands for `index`, or -1 where the border is zero. It folds once for each size that the
/// index lies outside, which is far less code on a GPU than a remainder.
TT_HD int resolve(int index, int size, Border border) {
  if (border == Border::clamp) return clamped(index, 0, size - 1);
  const bool mirror = border == Border::mirror && size > 1;
#ifdef __CUDACC_RTC__
#pragma unroll 1  // A user's kernel compiles sooner.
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
/// A user's kernel compiles sooner with one copy of this than with one for each of its reads.
__device__ __noinline__ inline int2 resolve_both(int x, int y, int width, int height, Border border) {
  return {resolve(x, width, border), resolve(y, height, border)};
}
#endif

/// A position near the image that reads the same as `position`, which may be anything. An infinite one has no place in
/// a repeating border, and gives NaN.
TT_HD float brought_near(float position, float size, Border border) {
  if (border == Border::clamp || border == Border::zero) return clamped(position, -1.0F, size);
  return fmodf(position, border == Border::wrap ? size : greater(2 * size - 2, 1.0F));
}

}  // namespace tt
