// Kernels for pointwise passes and for `Flip`. `Dealt` is one of the thread mappings in quad_layout.cuh.
#pragma once

#include "kernels/cuda/pixelwise/quad_layout.cuh"
#include "kernels/filters/geometry/flip.hpp"

namespace tt::cuda {

/// A thread reads its own pixels before it writes them, so it may work in place.
template <class Dealt>
struct PointwiseQuads : Dealt {
  static constexpr const char* header = "kernels/cuda/pixelwise/pointwise.cuh";
  TT_HD static constexpr int min_blocks(bool light) { return light ? 0 : 7; }

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    auto patch = Dealt::own_patch(in.view.desc);
    if (patch.x >= in.view.desc.width || patch.y >= in.view.desc.height) return;
    in.read(patch);
    out.write(patch);
  }

  static SetUp<PointwiseQuads> set_up(NoGather /*gather*/, const Job& job) { return {{}, Dealt::config(job.out)}; }
};

/// A horizontal flip (`Across`) needs a width that is a multiple of 4, so that a mirrored quad is an aligned quad too.
template <class Dealt, bool Across>
struct FlipQuads : Dealt {
  static constexpr const char* header = "kernels/cuda/pixelwise/pointwise.cuh";
  bool down;

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const ImageDesc& desc = in.view.desc;
    auto patch = Dealt::own_patch(desc);
    if (patch.x >= desc.width || patch.y >= desc.height) return;
    auto mirrored = patch;
    if (Across) mirrored.x = desc.width - 4 - patch.x;
    if (down) mirrored.y = desc.height - 1 - patch.y, mirrored.row_step = -patch.row_step;
    in.read(mirrored);
#pragma unroll
    for (int i = 0; i < sizeof(patch.pixels) / sizeof(Rgba); ++i)
      patch.pixels[i / 4][i % 4] = mirrored.pixels[i / 4][Across ? 3 - i % 4 : i % 4];
    out.write(patch);
  }

  static SetUp<FlipQuads> set_up(const Flip& flip, const Job& job) {
    return {{{}, flip.axis != Flip::Axis::horizontal}, Dealt::config(job.out), !Across || job.out.width % 4 == 0};
  }
};

}  // namespace tt::cuda
