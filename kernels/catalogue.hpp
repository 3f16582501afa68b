// Every built-in filter, in the order that lists show them.
#pragma once

#include "kernels/filters/alpha.hpp"
#include "kernels/filters/bilateral.hpp"
#include "kernels/filters/bloom.hpp"
#include "kernels/filters/canny.hpp"
#include "kernels/filters/color_matrix.hpp"
#include "kernels/filters/colormap.hpp"
#include "kernels/filters/combine.hpp"
#include "kernels/filters/contrast.hpp"
#include "kernels/filters/convolve.hpp"
#include "kernels/filters/crop.hpp"
#include "kernels/filters/equalize.hpp"
#include "kernels/filters/exposure.hpp"
#include "kernels/filters/flip.hpp"
#include "kernels/filters/flow.hpp"
#include "kernels/filters/flow_colors.hpp"
#include "kernels/filters/gaussian.hpp"
#include "kernels/filters/grayscale.hpp"
#include "kernels/filters/hue_saturation.hpp"
#include "kernels/filters/invert.hpp"
#include "kernels/filters/levels.hpp"
#include "kernels/filters/lut.hpp"
#include "kernels/filters/median.hpp"
#include "kernels/filters/nlm.hpp"
#include "kernels/filters/remap.hpp"
#include "kernels/filters/resize.hpp"
#include "kernels/filters/sobel.hpp"
#include "kernels/filters/srgb.hpp"
#include "kernels/filters/swizzle.hpp"
#include "kernels/filters/temporal.hpp"
#include "kernels/filters/threshold.hpp"
#include "kernels/filters/tonemap.hpp"
#include "kernels/filters/undistort.hpp"
#include "kernels/filters/unsharp.hpp"
#include "kernels/filters/vignette.hpp"
#include "kernels/filters/warp.hpp"
#include "kernels/filters/white_balance.hpp"
#include "kernels/filters/window_fold.hpp"
#include "kernels/measures/gaps.hpp"

namespace tt {

// clang-format off
using Catalogue = List<
    Exposure,
    WhiteBalance,
    Levels,
    Contrast,
    HueSaturation,
    ColorMatrix,
    Vignette,
    Invert,
    Threshold,
    Tonemap,
    SrgbDecode,
    SrgbEncode,
    Lut,
    Equalize,
    Clahe,
    Grayscale,
    Swizzle,
    Colormap,
    Multiply,
    Blend,
    Difference,
    Gaussian,
    Box,
    Bloom,
    Unsharp,
    Convolve,
    Median,
    Bilateral,
    Nlm,
    Dilate,
    Erode,
    Open,
    Close,
    Sobel,
    Canny,
    Resize,
    Crop,
    Flip,
    Rotate,
    Warp,
    Undistort,
    Remap,
    Stitch,
    Flow,
    FlowColors,
    FrameDifference,
    TemporalAverage>;
// clang-format on

template <class... A, class... B>
TT_HD constexpr List<A..., B...> operator+(List<A...> /*a*/, List<B...> /*b*/) {
  return {};
}

template <class Filter>
TT_HD constexpr auto parts_of() {
  if constexpr (Recipe<Filter>) {
    return typename Filter::Passes{};
  } else {
    return List<Filter>{};
  }
}

template <class... Filters>
TT_HD constexpr auto parts_of(List<Filters...> /*filters*/) {
  return (parts_of<Filters>() + ...);
}

template <bool Kept, class Part>
TT_HD constexpr auto kept_if() {
  if constexpr (Kept) {
    return List<Part>{};
  } else {
    return List<>{};
  }
}

template <bool AreSteps, class... Parts>
TT_HD constexpr auto select(List<Parts...> /*parts*/) {
  return (kept_if<Pointwise<Parts> == AreSteps, Parts>() + ...);
}

/// All that can run fused, at the end of a pass.
using StepTypes = decltype(select<true>(parts_of(Catalogue{})) + List<Premultiply, Unpremultiply>{});

/// All that needs a launch of its own.
using GatherTypes = decltype(select<false>(parts_of(Catalogue{})) + List<Gaps>{});

}  // namespace tt
