#pragma once

#include "kernels/backend.hpp"
#include "kernels/bound_launch.hpp"
#include "kernels/user/program.hpp"

namespace tt::cuda {

/// Copies its images into the layouts that it wants, runs it, and copies its result back.
KernelReport run_plain_kernel(const BoundLaunch& launch, Backend& backend);

}  // namespace tt::cuda
