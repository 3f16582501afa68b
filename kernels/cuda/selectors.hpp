// Each family of kernels has a `Selector`. select.cpp defines the order in which they are tried.
#pragma once

#include "kernels/launch.hpp"

namespace tt::cuda {

/// Up to this radius box, dilate and erode are one launch, whose work grows with the radius but is still cheaper.
inline constexpr int max_tile_radius = 32;

/// Collects the facts about a pass that an algorithm's `set_up` needs.
Job job_of(const LaunchList& list, const Pass& pass, bool vertical = false);

/// Appends a launch whose grid has one z layer per batch item. It is split into several launches if the batch exceeds
/// the grid's limit or, with `in_bands`, if it is costly. Always returns true.
bool append(LaunchList& list, Launch launch, bool in_bands = false);

/// Makes a pass that only runs the pointwise steps of `pass`, on the pixels in `image`.
Pass steps_of(const Pass& pass, int image);

bool select_pointwise(LaunchList& list, const Pass& pass);
bool select_flip(LaunchList& list, const Pass& pass);
bool select_strip(LaunchList& list, const Pass& pass);
bool select_narrow_bytes(LaunchList& list, const Pass& pass);
bool select_sobel_bytes(LaunchList& list, const Pass& pass);
bool select_sobel(LaunchList& list, const Pass& pass);
bool select_tensor_blur(LaunchList& list, const Pass& pass);
bool select_running_sums(LaunchList& list, const Pass& pass);
bool select_float_blur(LaunchList& list, const Pass& pass);
bool select_reduce_enlarge(LaunchList& list, const Pass& pass);
bool select_remap(LaunchList& list, const Pass& pass);
bool select_pick_bytes(LaunchList& list, const Pass& pass);
bool select_window_fold(LaunchList& list, const Pass& pass);
bool select_median_networks(LaunchList& list, const Pass& pass);
bool select_median_ranks(LaunchList& list, const Pass& pass);
bool select_bilateral(LaunchList& list, const Pass& pass);
bool select_convolve(LaunchList& list, const Pass& pass);
bool select_nlm(LaunchList& list, const Pass& pass);
bool select_thin_edges(LaunchList& list, const Pass& pass);
bool select_follow_edges(LaunchList& list, const Pass& pass);
bool select_count_tones(LaunchList& list, const Pass& pass);
bool select_tone_curves(LaunchList& list, const Pass& pass);
bool select_count_digits(LaunchList& list, const Pass& pass);
bool select_components(LaunchList& list, const Pass& pass);
bool select_fourier(LaunchList& list, const Pass& pass);
bool select_demosaic(LaunchList& list, const Pass& pass);
bool select_shrink(LaunchList& list, const Pass& pass);
bool select_resample(LaunchList& list, const Pass& pass);
bool select_reduction(LaunchList& list, const Pass& pass);
bool select_histogram(LaunchList& list, const Pass& pass);
bool select_byte_difference(LaunchList& list, const Pass& pass);
bool select_user_kernel(LaunchList& list, const Pass& pass);
bool select_reference(LaunchList& list, const Pass& pass);

/// Whether the pass blurs RGBA8 after inlined steps whose results are known to be safe in fp16.
bool blurs_computed_bytes(const LaunchList& list, const Pass& pass);

inline bool is_exact_box(const Pass& pass) { return pass.as<Box>() != nullptr && pass.as<Box>()->exact; }

/// Whether the strip kernel has a stencil for the pass's operation.
bool has_stencil(const Pass& pass);

}  // namespace tt::cuda
