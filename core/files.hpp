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

/// A file under a hidden name beside its target. It is removed unless it is given a name.
class Draft {
 public:
  /// Makes it empty. Throws if the target is a file that must not be replaced.
  explicit Draft(const Path& target);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  const Path& path() const { return path_; }

  /// As `write_file` and `write_new_file` name their files.
  void replace_target() const;
  Path take_free_name() const;

 private:
  void flush() const;

  Path target_;
  Path path_;
};

/// Replaces `path`, keeping its permissions. A failure leaves the old file whole.
void write_file(const Path& path, std::string_view bytes);

/// Writes under `path` or, if that is taken, the first free one of `stem-2.ext`, `stem-3.ext`... Returns the name used.
Path write_new_file(const Path& path, std::string_view bytes);

/// Absolute, with links followed as far as they can be.
Path real_path(const Path& path);

/// texeltap's folder under the one that an XDG `variable` names or, by default, under `in_home`.
Path user_folder(const char* variable, const Path& in_home);

/// ".png" for "A.PNG".
std::string lowercase_extension(const Path& path);

}  // namespace tt
