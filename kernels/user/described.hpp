#pragma once

#include "kernels/user/program.hpp"

namespace tt::rtc {

/// Compiles a file whose struct declares its parameters, and adds the parameters to `options`, the struct's own first.
/// Throws an `Error` whose lines start with `FILE:LINE:`.
std::shared_ptr<KernelProgram> build_described(const KernelSource& source, const Target& target, BuildOptions& options);

}  // namespace tt::rtc
