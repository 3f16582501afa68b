// Infers the layouts of a kernel's images, and its grid size, from the measured access patterns (`Footprint`).
#pragma once

#include "kernels/user/plain/footprint.hpp"

namespace tt::rtc {

struct MeasuredLayout {
  int channels = PlainMemory::gray_or_open;
  std::optional<bool> planar;  ///< Empty if it cannot be determined.
  bool transposed = false;     ///< The row length in memory is the image's height.
};

/// Finds, for each pointer, the scalar parameter that is its row pitch, and the unit of that pitch. Where that cannot
/// be measured, a scalar whose entry in `names` is certainly a pitch is matched by its position among the parameters.
void match_pitches(PlainKernel& kernel, const TrialLaunch& trial, const std::vector<std::string>& names);

/// Measures the layout of the image behind a pointer to scalars (as opposed to vectors or pixel structs).
MeasuredLayout measure_layout(const PlainKernel& kernel, TrialLaunch trial, std::size_t memory);

/// Whether any of the functions uses the special register `name`, such as "%tid.y".
bool names_register(const std::vector<const ptx::Function*>& functions, std::string_view name);

/// The downscaling factor along x and y, in input pixels per result pixel, of a kernel that takes both images' sizes.
std::array<long long, 2> shrinking(const PlainKernel& kernel, const TrialLaunch& trial);

/// The grid size that covers the result, as an expression per axis. `axes` says which axes the kernel reads.
std::array<std::string, 3> covering_grid(const PlainKernel& kernel, TrialLaunch trial, std::array<bool, 3> axes,
                                         bool transposed);

}  // namespace tt::rtc
