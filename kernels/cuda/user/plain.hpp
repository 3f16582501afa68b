#pragma once

#include "kernels/backend.hpp"
#include "kernels/bound_launch.hpp"
#include "kernels/user/program.hpp"

namespace tt::cuda {

/// Copies a plain kernel's images into the layouts that it expects, runs it, and copies its result back.
KernelReport run_plain_kernel(const BoundLaunch& launch, Backend& backend);

}  // namespace tt::cuda
