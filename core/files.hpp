// Whole files in and out. A file appears under its name only when it is complete.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tt {

using Path = std::filesystem::path;

std::string read_file(const Path& path);

/// Replaces `path`, keeping its permissions. A failure leaves the old file whole.
void write_file(const Path& path, std::string_view bytes);

/// Writes under `path` or, if that is taken, the first free one of `stem-2.ext`, `stem-3.ext`... Returns the name used.
Path write_new_file(const Path& path, std::string_view bytes);

/// texeltap's folder under the one that an XDG `variable` names or, by default, under `in_home`.
Path user_folder(const char* variable, const Path& in_home);

/// ".png" for "A.PNG".
std::string lowercase_extension(const Path& path);

}  // namespace tt
