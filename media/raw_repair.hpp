// Helps to find the layout of a raw dump when it is not known.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/pixels/raw_layout.hpp"

namespace tt {

/// Guesses the row pitch of a raw image. Returns up to three candidates, the likeliest first.
std::vector<long long> likely_pitches(std::string_view bytes);

/// Adjusts `wanted`, an edited version of `before`, to fit in a dump of `bytes` bytes. A width that filled the pitch,
/// or a height that filled the dump, continues to do so unless it was the edited value. Throws an `Error` if not even
/// one pixel fits.
RawLayout fitted(const RawLayout& before, RawLayout wanted, long long bytes);

/// Returns C++ source for the layout's CUDA channel format descriptor, with a comment if the descriptor alone is not
/// enough.
std::string cuda_description(const RawLayout& layout);

}  // namespace tt
