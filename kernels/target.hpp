#pragma once

namespace tt {

/// What a program is lowered for. It is only a description, so lowering needs no GPU.
struct Target {
  int capability = 0;  ///< 90 for sm_90, or 0 for the CPU.
  int multiprocessors = 0;
  bool generates = false;  ///< Kernels are generated where that gains something. Otherwise all are precompiled.
  bool tuned = true;       ///< Off, every pass gets its reference kernel, which is how tests check the tuned ones.
  bool exported = false;   ///< Its launches will be set up again, for other sizes.
  bool any_size = false;   ///< And none may rely on these.

  /// A launch that would read more pixels is cut into bands of rows, each a fraction of a second on a modest GPU, so
  /// that a desktop stays alive and the work can be cancelled.
  double reads_in_a_band = 1e10;

  bool operator==(const Target&) const = default;
};

/// An H100 or an H200, for lowering where there is no GPU to ask.
inline constexpr Target hopper_target{.capability = 90, .multiprocessors = 132};

}  // namespace tt
