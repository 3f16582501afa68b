#pragma once

#include <memory>
#include <vector>

#include "media/source.hpp"

namespace tt {

/// Plays pictures one after another. One that cannot be read is left out, and is the stream's trouble.
std::unique_ptr<FrameStream> open_sequence(std::vector<SourceSpec> pictures, double rate);

}  // namespace tt
