// Exports a stack as one self-contained CUDA source file. docs/export.md describes that file.
#pragma once

#include "engine/runtime/processor.hpp"

namespace tt {

/// Describes one input image of an exported stack.
struct ExportedImage {
  std::string name;
  ImageDesc desc;
  Number number = Number::u8;
  bool planar = false;
  Frame table;  ///< Set if the input is a file that a stage names. Its contents are then embedded in the export.

  /// Describes an input that is in the stored (interleaved) layout.
  static ExportedImage of(const NamedFrame& input);
};

/// Returns the CUDA source for a stack. The first image is the source, and `count` is its batch size. The file's
/// namespace is derived from `name`. Throws an `Error` that names any stage that cannot be exported.
std::string export_stack(const Stack& given, std::span<const ExportedImage> images, int count, std::string_view name);

}  // namespace tt
