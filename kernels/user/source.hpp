#pragma once

#include <functional>
#include <set>
#include <string>

#include "core/platform/files.hpp"

namespace tt::rtc {

/// A user's file, and what is known of it without a compiler.
struct KernelSource {
  Path path;
  std::string text;
  std::string whole;     ///< `text` with the user's own includes expanded in place, between `#line` directives.
  std::set<Path> files;  ///< The real paths of the file and of those includes.

  /// Whether the file is ordinary CUDA, as opposed to a struct that describes itself to texeltap.
  bool plain = false;

  // The next two fields apply only to a file that is not plain.
  std::string filter;  ///< The qualified name of the file's last struct.
  /// The names of the file's last `__global__` function, and of earlier ones that take the `filter` struct.
  std::vector<std::string> kernels;

  /// Reads a file and its includes. `will_read` is called before each file is read, even a missing one. Throws an
  /// `Error`.
  static KernelSource read(const Path& path, const std::function<void(const Path&)>& will_read = {});

  bool operator==(const KernelSource&) const = default;
};

/// Formats a directive such as `#line 1 "path"`, followed by a newline.
std::string line_directive(long long line, const Path& path);

/// The header that an include directive names, such as "vector". Empty for any other token.
std::string included_name(std::string_view token);

}  // namespace tt::rtc
