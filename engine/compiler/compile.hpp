// From a generated kernel's source to machine code, through NVRTC. It needs no GPU.
#pragma once

#include <string>

namespace tt {

/// The cubin for a GPU of that capability, from the disk cache if it is there. Throws an `Error` if NVRTC cannot be
/// loaded, or refuses the source.
std::string compile_generated(const std::string& source, int capability);

}  // namespace tt
