#pragma once

#include "core/param_spec.hpp"

namespace tt {

enum class Border : unsigned char { clamp, mirror, wrap, zero };

inline constexpr ParamSpec border_spec{.key = "border",
                                       .choices = "clamp|mirror|wrap|zero",
                                       .help = "What lies outside the image. Mirror does not repeat the edge pixel."};

/// The index in 0..size-1 that stands for `index`, however far outside it is, or -1 where the border is zero.
TT_HD int resolve(int index, int size, Border border) {
  if (border == Border::clamp) return clamped(index, 0, size - 1);
  if (static_cast<unsigned>(index) < static_cast<unsigned>(size)) return index;
  if (border == Border::zero) return -1;
  const int period = border == Border::wrap ? size : greater(2 * size - 2, 1);
  const int remainder = index % period;
  const int phase = remainder < 0 ? remainder + period : remainder;
  return phase < size ? phase : period - phase;
}

}  // namespace tt
