// What another program has sent, as a picture.
#pragma once

#include "interop/share/receiver.hpp"
#include "media/picture.hpp"

namespace tt {

/// Throws an `Error` if it cannot be read as the options say.
Picture read_arrival(const share::Arrival& arrival, const ReadOptions& options);

/// Entry `index` of an array, which may be complex. `read_arrival` gives its `Picture::array`.
Frame entry_of(const share::Arrival& arrival, const ArrayLayout& array, long long index, const ReadOptions& options);

/// The sender's layout, if a dump could have it.
std::optional<RawLayout> raw_layout_of(const share::PictureMessage& picture);

}  // namespace tt
