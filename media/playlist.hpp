#pragma once

#include <set>

#include "core/files.hpp"

namespace tt {

/// The files that an HLS or `ffconcat` playlist names, also through further playlists. None for any other file.
std::set<Path> files_in_playlist(const Path& path);

}  // namespace tt
