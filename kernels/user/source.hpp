#pragma once

#include <functional>
#include <string>

#include "core/files.hpp"

namespace tt::rtc {

/// A user's file, and what is known of it without a compiler.
struct KernelSource {
  Path path;
  std::string text;
  std::string included;  ///< The texts of all that it includes in quotes, for telling whether they have changed.
  std::string filter;    ///< The qualified name of its last struct.
  std::string kernel;    ///< That of its last `__global__` function, if it has one.

  /// `will_read` is told of each file before it is read, even one that is missing. Throws an `Error`.
  static KernelSource read(const Path& path, const std::function<void(const Path&)>& will_read = {});

  bool operator==(const KernelSource&) const = default;
};

}  // namespace tt::rtc
