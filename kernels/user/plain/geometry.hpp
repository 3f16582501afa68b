// From footprints to the layouts of a kernel's images, and to its grid.
#pragma once

#include "kernels/user/plain/footprint.hpp"

namespace tt::rtc {

struct MeasuredLayout {
  int channels = PlainMemory::gray_or_open;
  std::optional<bool> planar;  ///< Nothing if that cannot be told.
  bool transposed = false;     ///< Its rows are as long as the image is high.
};

/// Gives each image's memory the pitch that its rows go by. Scalars that no image's rows go by become sliders again,
/// unless their names leave no doubt or they are `forced`.
void match_pitches(PlainKernel& kernel, const TrialLaunch& trial, const std::vector<std::string>& names);

/// For a pointer to single numbers.
MeasuredLayout measure_layout(const PlainKernel& kernel, TrialLaunch trial, std::size_t memory);

/// Whether the kernel names that special register, such as "%tid.y".
bool names_register(const std::vector<const ptx::Function*>& functions, std::string_view name);

/// For a kernel that is given both sizes: how many of the input's pixels lie along each side of one of the result's.
std::array<long long, 2> shrinking(const PlainKernel& kernel, const TrialLaunch& trial);

/// Enough blocks to cover the result, as an expression for each axis. `axes` says which of them the kernel reads.
std::array<std::string, 3> covering_grid(const PlainKernel& kernel, TrialLaunch trial, std::array<bool, 3> axes,
                                         bool transposed);

}  // namespace tt::rtc
