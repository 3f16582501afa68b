// Help with a dump whose layout is not known.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/raw_layout.hpp"

namespace tt {

/// Up to three pitches at which these bytes look like rows of a picture, the likeliest first.
std::vector<long long> likely_pitches(std::string_view bytes);

/// `wanted`, a change of `before`, made to lie within a dump of `bytes`. A width that filled the pitch, or a height
/// that filled the dump, goes on doing so unless it is what was changed. Throws an `Error` if not one pixel fits.
RawLayout fitted(const RawLayout& before, RawLayout wanted, long long bytes);

/// The C++ that describes the layout's texels to CUDA, with a comment where they take more than that.
std::string cuda_description(const RawLayout& layout);

}  // namespace tt
