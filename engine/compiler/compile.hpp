// Compiles a generated kernel's source to machine code with NVRTC. No GPU is needed.
#pragma once

#include <string>

namespace tt {

/// Returns the cubin for a compute capability, from the disk cache if possible. Throws an `Error` if NVRTC cannot be
/// loaded, or if compilation fails.
std::string compile_generated(const std::string& source, int capability);

}  // namespace tt
