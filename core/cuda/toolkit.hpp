// Finds the parts of the CUDA toolkit that are used at run time.
#pragma once

#include <optional>

#include "core/platform/late_library.hpp"

namespace tt::cuda {

/// The toolkits that the environment variable `TEXELTAP_CUDA_PATH` lists. The Python package adds NVIDIA's wheels to
/// it.
std::vector<Path> listed_toolkits();

/// Loads `file` from the toolkit that the program was built with, from `listed_toolkits`, or from the system, in that
/// order. On failure, throws an `Error` that calls the library `name`.
LateLibrary load_from_toolkit(std::string_view name, const std::string& file);

/// Returns the file that `load_from_toolkit` tries first, without loading it, or nothing if no toolkit has it.
std::optional<Path> find_in_toolkit(const std::string& file);

}  // namespace tt::cuda
