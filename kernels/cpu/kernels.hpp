// The CPU's kernels. select.cpp has the table that chooses among them.
#pragma once

#include "kernels/bound_launch.hpp"

namespace tt::cpu {

struct Kernel {
  const char* name;
  bool (*covers)(const Pass&);
  void (*run)(const BoundLaunch&);
  bool required = false;  ///< The pass has no reference kernel: it is `WholeImage`, a measure or a user's kernel.
  bool one_axis = false;  ///< The kernel runs one axis of a separable pass at a time.
};

template <class Value>
bool is(const Pass& pass) {
  return pass.as<Value>() != nullptr;
}

extern const Kernel reference_pixels;
extern const Kernel reference_lines;

extern const Kernel pointwise_rows;
extern const Kernel blur_tiles;
extern const Kernel box_lines;
extern const Kernel dilate_lines;
extern const Kernel erode_lines;
extern const Kernel median_ranks;
extern const Kernel bilateral_tiles;
extern const Kernel convolve_tiles;
extern const Kernel nlm_tiles;
extern const Kernel tone_counts;
extern const Kernel edge_flood;
extern const Kernel digit_counts;
extern const Kernel component_labels;
extern const Kernel fourier_lines;
extern const Kernel lane_taps;
extern const Kernel value_reduction;
extern const Kernel difference_reduction;
extern const Kernel ssim_reduction;
extern const Kernel ssim_moments;
extern const Kernel value_counts;
extern const Kernel user_rows;

}  // namespace tt::cpu
