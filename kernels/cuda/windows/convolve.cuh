// `Convolve` from a tile in shared memory. A thread slides along each of the kernel's rows for 8 results.
#pragma once

#include "kernels/cuda/windows/sliding.cuh"
#include "kernels/filters/sharpen/convolve.hpp"

namespace tt::cuda::convolve {

constexpr int side = 32;  // With the largest kernel, the tile takes 61 KiB.

/// A `Columns` of 0 means that the width is given at run time. Small convolution kernels are worth specialising, as
/// their time is mostly loop overhead.
template <int Columns, class Kernel>
struct ConvolveTile {
  static constexpr const char* header = "kernels/cuda/windows/convolve.cuh";
  static constexpr int threads = side * side / run_length;
  TT_HD static constexpr int min_blocks(bool /*light*/) { return Columns == 5 ? 7 : Columns == 3 ? 6 : 1; }
  Kernel kernel;

  TT_DEVICE void operator()(const auto& in, const auto& out, const Dispatch& dispatch) const {
    extern __shared__ Rgba tile[];
    const int columns = Columns > 0 ? Columns : kernel.columns;
    const int pitch = side + columns;  // An odd pitch puts 8 rows in different shared memory banks.
    const int left = blockIdx.x * side;
    const int top = (dispatch.first_block_row + blockIdx.y) * side;
    load_tile(in, left - columns / 2, top - kernel.rows / 2, side + columns - 1, side + kernel.rows - 1,
              [&](int x, int y, Rgba c) { tile[y * pitch + x] = c; });
    __syncthreads();

    const int x = threadIdx.x % 32 / 8 * run_length;
    const int y = threadIdx.x / 32 * 8 + threadIdx.x % 8;
    Patch<1, run_length> patch{left + x, top + y, 0, {}};
#pragma unroll 1
    for (int row = 0; row < kernel.rows; ++row) {
      slide(
          columns, [&](int i) { return tile[(y + row) * pitch + x + i]; },
          [&](int i, int k, Rgba value) { patch.pixels[0][i] += value * kernel.values[row * columns + k]; });
    }
    out.write(patch);
  }

  static SetUp<ConvolveTile> set_up(const Convolve& filter, const Job& job) {
    const int bytes = (side + filter.kernel.columns) * (side + filter.kernel.rows - 1) * sizeof(Rgba);
    return {{bits_as<Kernel>(filter.kernel)}, {job.grid(side, side), {threads}, bytes}};
  }
};

}  // namespace tt::cuda::convolve
