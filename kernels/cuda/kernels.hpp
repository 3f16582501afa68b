// The GPU's kernels. backend.cpp has the table that chooses among them.
#pragma once

#include "kernels/launch.hpp"

namespace tt::cuda {

void run_reference(const Launch& launch);
void unpack_on_device(const Frame& frame, const ImageView& to, Backend& backend);
void pack_on_device(const ImageView& from, int top, const Frame& to, Backend& backend);
void fetch_words(const ImageView& image, void* to, Backend& backend);

extern const TunedKernel pointwise_quads;
extern const TunedKernel narrow_bytes;
extern const TunedKernel sobel_bytes;
extern const TunedKernel sobel_floats;
extern const TunedKernel blur_tensor_cores;
extern const TunedKernel box_tensor_cores;
extern const TunedKernel box_running_sums;
extern const TunedKernel blur_floats;
extern const TunedKernel reduce_pixels;
extern const TunedKernel enlarge_quads;
extern const TunedKernel remap_quads;
extern const TunedKernel dilate_bytes;
extern const TunedKernel erode_bytes;
extern const TunedKernel box_floats;
extern const TunedKernel dilate_floats;
extern const TunedKernel erode_floats;
extern const TunedKernel median_bytes;
extern const TunedKernel median_networks;
extern const TunedKernel median_ranks;
extern const TunedKernel bilateral_tiles;
extern const TunedKernel convolve_tiles;
extern const TunedKernel nlm_tiles;
extern const TunedKernel thin_edge_tiles;
extern const TunedKernel edge_components;
extern const TunedKernel tone_counts;
extern const TunedKernel tone_sums;
extern const TunedKernel equalize_curves;
extern const TunedKernel clahe_curves;
extern const TunedKernel curves_in_cells;
extern const TunedKernel resample_tiles;
extern const TunedKernel value_reduction;
extern const TunedKernel difference_reduction;
extern const TunedKernel ssim_reduction;
extern const TunedKernel ssim_moments;
extern const TunedKernel value_counts;
extern const TunedKernel difference_of_bytes;
extern const TunedKernel user_kernel;

}  // namespace tt::cuda
