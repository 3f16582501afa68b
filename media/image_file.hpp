// Reading pictures. A format is known by content.
#pragma once

#include <string_view>

#include "core/files.hpp"
#include "media/picture.hpp"

namespace tt {

/// `Picture::format` for a colour table, which is read like a picture.
inline constexpr std::string_view cube_format = ".cube";

/// Throws an `Error` that names the cause.
Picture decode_picture(std::string_view bytes, const ReadOptions& options = {}, const Admit& admit = {});

/// The same from a file, whose name is in every error.
Picture load_picture(const Path& path, const ReadOptions& options = {}, const Admit& admit = {});

/// The format that a file with this start has, or nothing.
std::string_view format_of(std::string_view start);

/// Whether a file in a folder is meant as a picture: by its extension or, failing that, its first bytes.
bool is_picture_file(const Path& path);

}  // namespace tt
