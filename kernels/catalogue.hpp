// The list of built-in filters, in display order. It leaves out `expr`, which is defined in kernels/expression/.
#pragma once

#include "kernels/every_filter.hpp"  // The build writes it, to include all of kernels/filters/.
#include "kernels/measures/difference_image.hpp"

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
    ConvertColor,
    Lut,
    Curves,
    Normalize,
    Equalize,
    Clahe,
    Grayscale,
    Swizzle,
    Demosaic,
    Colormap,
    Multiply,
    Blend,
    Difference,
    FlipError,
    Gaussian,
    Box,
    Bloom,
    Unsharp,
    Convolve,
    Median,
    Bilateral,
    Nlm,
    Guided,
    Noise,
    Dilation,
    Erosion,
    Opening,
    Closing,
    Sobel,
    Laplacian,
    Canny,
    Distance,
    Components,
    Spectrum,
    Resize,
    Crop,
    Pad,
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

/// The pointwise operations, which can be fused onto the end of a pass.
using StepTypes = decltype(select<true>(parts_of(Catalogue{})) + List<Premultiply, Unpremultiply>{});

/// The operations that need a launch of their own.
using GatherTypes = decltype(select<false>(parts_of(Catalogue{})) + List<DifferenceImage, Formula>{});

}  // namespace tt
