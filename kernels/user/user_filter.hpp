// Users' kernel files as filters. docs/kernels.md gives the format.
#pragma once

#include <memory>

#include "kernels/filter_info.hpp"
#include "kernels/user/compiler.hpp"

namespace tt {

bool is_kernel_file(const Path& path);

/// Stands for a file until it is built. It has not been read, and cannot run.
std::shared_ptr<const FilterInfo> unbuilt_filter(const std::string& file);

/// Compiles the file, and runs none of it. Throws an `Error`.
std::shared_ptr<const FilterInfo> build_filter(const rtc::KernelSource& source, const rtc::Target& target);

/// Writes one of examples/kernels/. Throws an `Error` if there is a file of that name.
void write_example_kernel(const Path& path, std::string_view example = "starter");

}  // namespace tt
