#pragma once

#include "engine/compiler/program.hpp"
#include "engine/export/export.hpp"

namespace tt {

/// An exported stack's two programs. A call takes the tuned one if its images are sized and aligned enough like the
/// source's.
struct Routes {
  Routes(const Stack& stack, std::span<const ExportedImage> images, int count);

  /// Whether both have the same kernels, connected in the same way.
  static bool are_alike(const Program& a, const Program& b);

  int count;
  int planes = 1;  ///< Where the stack treats each plane alone, they are so many grey pictures of the batch.
  std::vector<InputDesc> inputs;
  Program tuned;
  Program general;
};

}  // namespace tt
