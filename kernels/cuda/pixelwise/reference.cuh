#pragma once

#include "kernels/cuda/pixels.cuh"
#include "kernels/reference.hpp"

namespace tt::cuda {

/// The reference kernel: it runs the filter's own function, one pixel per thread.
template <class Gather>
struct Reference {
  static constexpr const char* header = "kernels/cuda/pixelwise/reference.cuh";
  static constexpr bool reads_parameters = true;
  static constexpr int block_width = 32;
  static constexpr int block_height = 8;
  static constexpr int threads = block_width * block_height;
  Gather gather;

  TT_DEVICE void operator()(const auto& in, const auto& out, const Dispatch& dispatch) const {
    const int x = blockIdx.x * block_width + threadIdx.x;
    const int y = (dispatch.first_block_row + blockIdx.y) * block_height + threadIdx.y;
    if (x >= out.view.desc.width || y >= out.view.desc.height) return;
    Patch<1, 1> patch{x, y, 0, {{gather(in, x, y)}}};
    out.write(patch);
  }

  template <class Part>
  static SetUp<Reference> set_up(const Part& part, const Job& job) {
    const LaunchConfig config{job.grid(block_width, block_height), {block_width, block_height}};
    if constexpr (Separable<Part>) {
      return {{{axis_of(part, job.vertical), job.vertical}}, config};
    } else {
      return {{part}, config};
    }
  }
};

}  // namespace tt::cuda
