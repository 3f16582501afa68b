// Computes the display range from the values of the images on screen.
#pragma once

#include "app/session/document/display.hpp"
#include "app/session/evaluation/requests.hpp"

namespace tt {

/// Resolves `Display::Range::usual` to the range that it stands for. `source` describes the source image, and
/// `source_range` is its value range, or null. `changed` says whether a stack lies between the source and the shown
/// image.
Display without_usual(Display display, const PaneLayers& layers, const TileRange* source_range, const ImageDesc& source,
                      bool changed);

/// Returns the range of the finite values in the shown channels, excluding alpha.
std::optional<TileRange> range_in(const Measurements* measurements, const Display& display, const ImageDesc& shown);

/// Fills in the limits of an automatic range. For a diverging colour map, the range is centred on zero.
Display with_range(Display display, const std::optional<TileRange>& range);

}  // namespace tt
