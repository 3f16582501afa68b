// Image sequences as frame streams, decoded one image at a time. An unreadable image is skipped, and is reported in the
// stream's `read_error`.
#pragma once

#include <memory>
#include <vector>

#include "media/sources/source.hpp"

namespace tt {

std::unique_ptr<FrameStream> open_sequence(std::vector<SourceSpec> pictures, double rate);

/// Opens a file's pages, frames or batch entries as a stream.
std::unique_ptr<FrameStream> open_series(const Path& path, const ReadOptions& options);

}  // namespace tt
