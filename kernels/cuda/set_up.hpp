// How an algorithm is fitted to its images. Each has, beside its device code,
//
//   static SetUp<Algorithm> set_up(const Gather& gather, const Job& job)
//
// which runs on the host: for texeltap's own launches, and in exported files.
#pragma once

#include "core/format.hpp"

namespace tt {

struct Extent {
  int x = 1;
  int y = 1;
  int z = 1;
};

struct LaunchConfig {
  Extent grid;
  Extent block;
  int shared_bytes = 0;
};

namespace cuda {

/// What a block may have on sm_75. Every kernel keeps within it, so that all GPUs run the same tiles.
inline constexpr int max_shared_bytes = 64 * 1024;

/// What a kernel may have without asking.
inline constexpr int usual_shared_bytes = 48 * 1024;

/// A grid has a layer for each entry of a batch.
inline constexpr int most_layers = 65535;

/// Stands for the gather of a pass that has none.
struct NoGather {};

struct Job {
  ImageDesc in;
  ImageDesc out;
  Lanes lanes = Lanes::four;  ///< Of the pixels before the steps.
  int entries = 1;            ///< Of the batch.
  int multiprocessors = 0;
  bool vertical = false;             ///< Which half of a separable pass it is.
  bool light = true;                 ///< Its writer takes few registers.
  bool textured_parameters = false;  ///< All its image parameters are in the stored layout.

  /// Enough blocks to cover the result, where each writes `width` by `height` pixels.
  Extent grid(int width, int height) const { return {divide_up(out.width, width), divide_up(out.height, height)}; }
};

template <class Algorithm>
struct SetUp {
  Algorithm algorithm;
  LaunchConfig config;
  bool suits = true;  ///< Whether it can run at this size.
};

}  // namespace cuda
}  // namespace tt
