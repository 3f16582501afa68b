// The CPU's kernels. backend.cpp has the table that chooses among them.
#pragma once

#include "kernels/launch.hpp"

namespace tt::cpu {

void run_reference(const Launch& launch);

extern const TunedKernel pointwise_rows;
extern const TunedKernel blur_tiles;
extern const TunedKernel box_lines;
extern const TunedKernel dilate_lines;
extern const TunedKernel erode_lines;
extern const TunedKernel median_ranks;
extern const TunedKernel bilateral_tiles;
extern const TunedKernel convolve_tiles;
extern const TunedKernel nlm_tiles;
extern const TunedKernel tone_counts;
extern const TunedKernel edge_flood;
extern const TunedKernel value_reduction;
extern const TunedKernel difference_reduction;
extern const TunedKernel ssim_reduction;
extern const TunedKernel ssim_moments;
extern const TunedKernel value_counts;
extern const TunedKernel user_rows;

}  // namespace tt::cpu
