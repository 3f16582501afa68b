#pragma once

#include <functional>
#include <set>
#include <string>

#include "core/files.hpp"

namespace tt::rtc {

/// A user's file, and what is known of it without a compiler.
struct KernelSource {
  Path path;
  std::string text;
  std::string whole;     ///< The same with the user's own includes in place, between `#line` directives.
  std::set<Path> files;  ///< The real paths of all those.

  /// Whether it is ordinary CUDA, as against a struct that describes itself to texeltap.
  bool plain = false;

  // For a file that is not plain.
  std::string filter;  ///< The qualified name of its last struct.
  std::vector<std::string>
      kernels;  ///< Those of its last `__global__` function, and of earlier ones that take that struct.

  /// `will_read` is told of each file before it is read, even one that is missing. Throws an `Error`.
  static KernelSource read(const Path& path, const std::function<void(const Path&)>& will_read = {});

  bool operator==(const KernelSource&) const = default;
};

/// `#line 1 "path"`, and a new line.
std::string line_directive(long long line, const Path& path);

/// "vector" for `#include <vector>`. Empty for any other token.
std::string included_name(std::string_view token);

}  // namespace tt::rtc
