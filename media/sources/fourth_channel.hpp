// An array or a raw dump does not say what its fourth channel means, and filters treat it as data. An image file would
// treat it as alpha, so its meaning has to be decided before the stack runs.
#pragma once

#include "media/image_writer.hpp"
#include "media/sources/source.hpp"

namespace tt {

/// Classifies the fourth channel of a frame in host memory. It is padding if `held_as` is an integer type and the
/// channel is all 0, alpha if it lies in 0..1, and otherwise data.
FourthChannel fourth_channel_of(const Frame& frame, Number held_as);

/// Classifies a source's fourth channel, over all of its frames. Returns nothing
/// unless the source is a four-channel array or raw dump with no `--alpha`.
std::optional<FourthChannel> fourth_channel_of(const SourceSpec& source);

/// Returns the value of `ReadOptions::alpha` to use for a result that is saved as `type`, or as a video if `type` is
/// unset.
Alpha alpha_for(FourthChannel fourth, std::optional<FileType> type);

}  // namespace tt
