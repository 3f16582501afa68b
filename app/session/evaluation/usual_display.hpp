// How a display's range is worked out from the values on screen.
#pragma once

#include "app/session/document/display.hpp"
#include "app/session/evaluation/requests.hpp"

namespace tt {

/// Replaces the usual range by what it stands for. `source_range` may be null, `source` is that image's description,
/// and `changed` says whether a stack lies between it and what is shown.
Display without_usual(Display display, const PaneLayers& layers, const TileRange* source_range, const ImageDesc& source,
                      bool changed);

/// Of the shown channels' finite values, leaving out alpha.
std::optional<TileRange> range_in(const Measurements* measurements, const Display& display, const ImageDesc& shown);

/// Fills in an automatic range. A diverging map's is centred on zero.
Display with_range(Display display, const std::optional<TileRange>& range);

}  // namespace tt
