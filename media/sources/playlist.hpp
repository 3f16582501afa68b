#pragma once

#include <set>

#include "core/platform/files.hpp"

namespace tt {

/// Returns the files that an HLS or `ffconcat` playlist refers to, including through nested playlists. Empty for any
/// other file.
std::set<Path> files_in_playlist(const Path& path);

}  // namespace tt
