#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// A separable pass that reduces a square window with an associative `Derived::combine`. Tuned kernels regroup the
/// reduction so that its cost does not grow with the radius. None of them subtracts, so a NaN or a huge value affects
/// only the windows that contain it.
template <class Derived>
struct WindowFold {  // NOLINT(bugprone-crtp-constructor-accessibility): filters are aggregates.
  static constexpr bool channelwise = true;
  int radius = 2;
  Border border = Border::clamp;

  int reach() const { return radius; }
  static float cost() { return 12; }

  /// Post-processes the reduced value after each axis.
  TT_HD static Rgba finish(Rgba folded, int /*count*/) { return folded; }

  TT_HD Rgba along(const auto& line, int i) const {
    Rgba folded = line(i - radius);
    for (int k = 1 - radius; k <= radius; ++k) folded = Derived::combine(folded, line(i + k));
    return Derived::finish(folded, 2 * radius + 1);
  }
};

struct Box : WindowFold<Box> {
  static constexpr About about{"box", "Blur", "The mean of a square window."};
  static constexpr bool averages = true;
  /// Forbids 16-bit arithmetic on bytes, for a recipe whose later passes would amplify its error.
  bool exact = false;

  static constexpr void describe(auto& param) {
    param(&Box::radius, radius_spec(256));
    param(&Box::border, border_spec);
  }

  TT_HD static Rgba combine(Rgba a, Rgba b) { return a + b; }
  TT_HD static Rgba finish(Rgba sum, int count) { return sum * (1 / static_cast<float>(count)); }
};

struct Dilate : WindowFold<Dilate> {
  static constexpr bool picks = true;

  TT_HD static Rgba combine(Rgba a, Rgba b) {
    return each(a, b, [](float u, float v) { return fast_max(u, v); });
  }
};

struct Erode : WindowFold<Erode> {
  static constexpr bool picks = true;

  TT_HD static Rgba combine(Rgba a, Rgba b) {
    return each(a, b, [](float u, float v) { return fast_min(u, v); });
  }
};

}  // namespace tt
