// Users' kernel files as filters. docs/kernels.md gives the format.
#pragma once

#include <memory>

#include "kernels/filter_info.hpp"
#include "kernels/user/compiler.hpp"

namespace tt {

bool is_kernel_file(const Path& path);

/// A placeholder filter for a kernel file that has not been built yet. It does not read the file, and cannot run.
std::shared_ptr<const FilterInfo> unbuilt_filter(const std::string& file);

/// Compiles the file without running any of its code. Throws an `Error`.
std::shared_ptr<const FilterInfo> build_filter(const rtc::KernelSource& source, const rtc::Target& target);

/// Writes a copy of an example from examples/kernels/ to `path`. Throws an `Error` if that file already exists.
void write_example_kernel(const Path& path, std::string_view example = "starter");

}  // namespace tt
