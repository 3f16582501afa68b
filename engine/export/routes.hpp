#pragma once

#include "engine/compiler/program.hpp"
#include "engine/export/export.hpp"

namespace tt {

/// The two programs of an exported stack. A call uses `tuned` if its images are close enough in size and alignment to
/// the source that was exported, and otherwise `general`.
struct Routes {
  Routes(const Stack& stack, std::span<const ExportedImage> images, int count);

  /// Whether both programs have the same kernels, connected in the same way.
  static bool are_alike(const Program& a, const Program& b);

  int count;
  /// If the stack processes each plane independently, the number of planes. Each is then a greyscale image of the
  /// batch.
  int planes = 1;
  std::vector<InputDesc> inputs;
  Program tuned;
  Program general;
};

}  // namespace tt
