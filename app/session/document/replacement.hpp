#pragma once

#include <string>

#include "app/common/input_files.hpp"
#include "app/session/document/document.hpp"

namespace tt {

/// What a save would destroy by replacing a file.
struct Replacement {
  Path path;
  std::string warning;  ///< In full sentences.

  /// More is lost than a file dialog's own question implies: further pictures, or a file that the document reads.
  bool surprising = false;

  /// Reads the file, which may take a while.
  static Replacement of(const Path& path, const Document& document);

  bool operator==(const Replacement&) const = default;
};

/// `allowed_kernels` is as for `InputFiles`.
InputFiles files_read_by(const Document& document, const std::set<Path>& allowed_kernels);

}  // namespace tt
