#pragma once

namespace tt {

/// The device that a program is lowered for. It is only a description, so lowering needs no GPU.
struct Target {
  int capability = 0;  ///< The compute capability, such as 90 for sm_90, or 0 for the CPU.
  int multiprocessors = 0;
  /// Whether kernels are generated at run time where that helps. If false, all are precompiled.
  bool generates = false;
  bool tuned = true;      ///< If false, every pass uses its reference kernel. Tests check the tuned kernels this way.
  bool exported = false;  ///< The launches are for an exported file, which configures them again for other image sizes.
  bool any_size = false;  ///< For an export: no kernel may be specialised for the current image sizes.

  /// A launch that would read more pixels than this is split into bands of rows, each a fraction of a second on a
  /// modest GPU, so that the desktop stays responsive and the work can be cancelled.
  double reads_in_a_band = 1e10;

  bool operator==(const Target&) const = default;
};

/// An H100 or an H200, for lowering where there is no GPU to ask.
inline constexpr Target hopper_target{.capability = 90, .multiprocessors = 132};

}  // namespace tt
