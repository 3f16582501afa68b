// Streams of pictures that are read one at a time. One that cannot be read is left out, and is the stream's
// `read_error`.
#pragma once

#include <memory>
#include <vector>

#include "media/source.hpp"

namespace tt {

std::unique_ptr<FrameStream> open_sequence(std::vector<SourceSpec> pictures, double rate);

/// A file's pages, frames or batch entries.
std::unique_ptr<FrameStream> open_series(const Path& path, const ReadOptions& options);

}  // namespace tt
