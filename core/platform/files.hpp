// Reads and writes whole files. Writes are atomic: a file appears under its name only when it is complete.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tt {

using Path = std::filesystem::path;

std::string read_file(const Path& path);

/// Returns a file's first bytes, enough to identify its format. Empty if it is not a readable regular file.
std::string start_of_file(const Path& path);

/// Throws "cannot `verb` `path`" with the cause that `errno` gives. If space ran out, the exception is a `DiskFull`.
[[noreturn]] void fail_on_file(const char* verb, const Path& path);

/// Writes or replaces `path`, keeping its permissions. A failure leaves the old file intact.
void write_file(const Path& path, std::string_view bytes);

/// Writes to `path` or, if that exists, to the first unused name of `stem-2.ext`, `stem-3.ext` and so on. Returns the
/// name used.
Path write_new_file(const Path& path, std::string_view bytes);

/// Returns the absolute path, with symbolic links resolved as far as possible.
Path real_path(const Path& path);

/// Returns texeltap's folder inside the XDG base directory that the environment `variable` names. The base directory
/// defaults to `in_home`, inside the home folder.
Path user_folder(const char* variable, const Path& in_home);

/// Returns the folder that holds settings, recovery files and records about saved images.
Path state_folder();

/// Returns the extension in lower case: ".png" for "A.PNG".
std::string lowercase_extension(const Path& path);

}  // namespace tt
