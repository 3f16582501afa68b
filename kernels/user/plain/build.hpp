#pragma once

#include "kernels/user/build_options.hpp"
#include "kernels/user/program.hpp"

namespace tt::rtc {

/// Compiles and binds one kernel of an ordinary .cu file. If `options` is left with an unanswered question, the program
/// has no code. Throws an `Error` whose lines start with `FILE:LINE:`.
std::shared_ptr<KernelProgram> build_plain(const KernelSource& source, const Target& target, BuildOptions& options);

}  // namespace tt::rtc
