// The GPU's kernels. backend.cpp has the table that chooses among them.
#pragma once

#include "kernels/launch.hpp"

namespace tt::cuda {

void run_shared_version(const Launch& launch);

extern const TunedKernel pointwise_quads;
extern const TunedKernel sobel_bytes;
extern const TunedKernel blur_tensor_cores;
extern const TunedKernel blur_floats;

}  // namespace tt::cuda
