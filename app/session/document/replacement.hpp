#pragma once

#include <string>

#include "app/common/input_files.hpp"
#include "app/session/document/document.hpp"

namespace tt {

/// Describes what would be lost if a save overwrote an existing file.
struct Replacement {
  Path path;
  std::string warning;  ///< The warning for the user, in full sentences.

  /// Whether more is lost than a file dialog's overwrite prompt implies: the file holds several pictures, or the
  /// document reads it.
  bool surprising = false;

  /// Inspects the file at `path`. This reads the file, so it may be slow.
  static Replacement of(const Path& path, const Document& document);

  bool operator==(const Replacement&) const = default;
};

/// Returns all files that the document reads. See `InputFiles` for `allowed_kernels`.
InputFiles files_read_by(const Document& document, const std::set<Path>& allowed_kernels);

}  // namespace tt
