// The files of shaders/, assets/ and examples/kernels/, and the headers for users' kernels, built into the program by
// cmake/Embed.cmake.
#pragma once

#include <span>
#include <string_view>

#include "core/error.hpp"

namespace tt {

struct EmbeddedFile {
  std::string_view path;  ///< Relative to the repository's root, such as "shaders/view.frag".
  std::string_view bytes;
};

std::span<const EmbeddedFile> embedded_files();

inline std::string_view embedded(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.bytes;
  }
  throw Error("{} is not built into this program", path);
}

}  // namespace tt
