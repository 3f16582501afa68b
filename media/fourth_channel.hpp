// An array or a dump does not say what its fourth channel is, and filters take it for data. A picture file would take
// it for alpha, so it has to be decided before the stack runs.
#pragma once

#include "media/image_writer.hpp"
#include "media/source.hpp"

namespace tt {

/// Of one frame of four channels in host memory: padding if its source is of integers and all 0, alpha if it lies in
/// 0..1.
FourthChannel fourth_channel_of(const Frame& frame, Number held_as);

/// Over all the frames of a source. Nothing unless it is an array or a dump of four channels with no `--alpha`.
std::optional<FourthChannel> fourth_channel_of(const SourceSpec& source);

/// As `ReadOptions::alpha`, for a result that goes into a file of this `type`, or with none into a video.
Alpha alpha_for(FourthChannel fourth, std::optional<FileType> type);

}  // namespace tt
