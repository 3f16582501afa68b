// How an algorithm chooses its launch configuration for given images. Besides its device code, each algorithm has
//
//   static SetUp<Algorithm> set_up(const Gather& gather, const Job& job)
//
// which runs on the host: for texeltap's own launches, and in exported files.
#pragma once

#include "core/pixels/format.hpp"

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

/// The shared memory limit per block on sm_75. Every kernel keeps within it, so that all GPUs run the same tiles.
inline constexpr int max_shared_bytes = 64 * 1024;

/// The shared memory that a kernel may use without opting in to more.
inline constexpr int usual_shared_bytes = 48 * 1024;

/// The limit on a grid's z dimension, which has one layer per batch item.
inline constexpr int most_layers = 65535;

/// A placeholder for the gather of a pass that has none.
struct NoGather {};

struct Job {
  ImageDesc in;
  ImageDesc out;
  Lanes lanes = Lanes::four;  ///< The channel layout of the pixels before the steps run.
  int entries = 1;            ///< The batch size.
  int multiprocessors = 0;
  bool vertical = false;             ///< For a separable pass, whether this is the vertical half.
  bool light = true;                 ///< The kernel's writer needs few registers.
  bool textured_parameters = false;  ///< All image parameters are in the stored layout.

  /// The grid that covers the result if each block writes `width` by `height` pixels.
  Extent grid(int width, int height) const { return {divide_up(out.width, width), divide_up(out.height, height)}; }
};

template <class Algorithm>
struct SetUp {
  Algorithm algorithm;
  LaunchConfig config;
  bool suits = true;  ///< Whether the algorithm can run at this image size.
};

}  // namespace cuda
}  // namespace tt
