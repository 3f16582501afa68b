#include <algorithm>
#include <array>

#include "kernels/cpu/kernels.hpp"

namespace tt::cpu {
namespace {

/// The first that covers a pass runs it.
constexpr std::array table{&pointwise_rows,  &blur_tiles,           &box_lines,        &dilate_lines,  &erode_lines,
                           &median_ranks,    &bilateral_tiles,      &convolve_tiles,   &nlm_tiles,     &tone_counts,
                           &edge_flood,      &digit_counts,         &component_labels, &fourier_lines, &lane_taps,
                           &value_reduction, &difference_reduction, &ssim_reduction,   &ssim_moments,  &value_counts,
                           &user_rows,       &reference_lines,      &reference_pixels};

}  // namespace

void select(LaunchList& list, const Pass& pass) {
  const Kernel* const kernel = *std::ranges::find_if(
      table, [&](const Kernel* row) { return (list.target.tuned || row->required) && row->covers(pass); });
  const auto append = [&](const Pass& part, bool vertical) {
    list.launches.push_back({.pass = part,
                             .kernel = kernel->name,
                             .vertical = vertical,
                             .cost = part.cost,
                             .function = kernel,
                             .encoded_steps = encode_steps(part)});
  };
  if (kernel->one_axis) {
    for (const auto& [half, vertical] : list.split_axes(pass)) append(half, vertical);
  } else {
    append(pass, false);
  }
}

}  // namespace tt::cpu
