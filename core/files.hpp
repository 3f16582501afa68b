// Whole files in and out. A file appears under its name only when it is complete.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tt {

using Path = std::filesystem::path;

std::string read_file(const Path& path);

/// Enough of a file to tell its format by. Nothing if it is not a regular file that can be read.
std::string start_of_file(const Path& path);

/// Throws "cannot `verb` `path`" with the cause that `errno` gives, as a `DiskFull` where it is that.
[[noreturn]] void fail_on_file(const char* verb, const Path& path);

/// Replaces `path`, keeping its permissions. A failure leaves the old file whole.
void write_file(const Path& path, std::string_view bytes);

/// Writes under `path` or, if that is taken, the first free one of `stem-2.ext`, `stem-3.ext`... Returns the name used.
Path write_new_file(const Path& path, std::string_view bytes);

/// Absolute, with links followed as far as they can be.
Path real_path(const Path& path);

/// texeltap's folder under the one that an XDG `variable` names or, by default, under `in_home`.
Path user_folder(const char* variable, const Path& in_home);

/// Where settings, recovery files and notes on saved pictures lie.
Path state_folder();

/// ".png" for "A.PNG".
std::string lowercase_extension(const Path& path);

}  // namespace tt
