// A stack as one CUDA file that needs nothing of ours. docs/export.md describes that file.
#pragma once

#include "engine/runtime/processor.hpp"

namespace tt {

/// One of the images that an exported stack is given.
struct ExportedImage {
  std::string name;
  ImageDesc desc;
  Number number = Number::u8;
  bool planar = false;
  Frame table;  ///< Set if it is a file that a stage names, which the export then holds.

  /// For a picture in the stored layout.
  static ExportedImage of(const NamedFrame& input);
};

/// The first image is the source, and `count` is the size of its batch. `name` is made into the file's namespace.
/// Throws an `Error` that names a stage which cannot be exported.
std::string export_stack(const Stack& given, std::span<const ExportedImage> images, int count, std::string_view name);

}  // namespace tt
