#pragma once

#include "core/param_spec.hpp"
#include "core/pixels/rgba.hpp"

namespace tt {

/// The per-lane absolute difference between two images, as four channels of data. It visualises what
/// `DifferenceReduction` measures.
struct DifferenceImage {
  // NOLINTNEXTLINE(misc-redundant-expression): NVRTC has no std::isnan.
  TT_HD static float gap(float a, float b) { return a == b || (a != a && b != b) ? 0 : fabsf(a - b); }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    return each(image(x, y), image[Input{0}](x, y), [](float a, float b) { return gap(a, b); });
  }
};

}  // namespace tt
