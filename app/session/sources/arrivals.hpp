// Converts data received from another program into pictures.
#pragma once

#include "interop/share/receiver.hpp"
#include "media/picture.hpp"

namespace tt {

/// Converts received data to a picture. Throws an `Error` if it cannot be read with these options.
Picture read_arrival(const share::Arrival& arrival, const ReadOptions& options);

/// Returns item `index` of a received array, which may be complex. `array` is the `Picture::array` from `read_arrival`.
Frame entry_of(const share::Arrival& arrival, const ArrayLayout& array, long long index, const ReadOptions& options);

/// Returns the sender's pixel layout, if it can be expressed as the layout of a raw dump.
std::optional<RawLayout> raw_layout_of(const share::PictureMessage& picture);

}  // namespace tt
