// The CPU's kernels. backend.cpp has the table that chooses among them.
#pragma once

#include "kernels/launch.hpp"

namespace tt::cpu {

void run_shared_version(const Launch& launch);

extern const TunedKernel pointwise_rows;
extern const TunedKernel blur_tiles;

}  // namespace tt::cpu
