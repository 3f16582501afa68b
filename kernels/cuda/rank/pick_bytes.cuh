// The 3x3 median and small dilations and erosions of RGBA8, entirely in integer registers.
//
// A pixel is treated as two 16-bit lanes, whose comparisons are decided by their high bytes. So the unshifted pixel
// gives two channels, and the pixel shifted by a byte gives the other two.
#pragma once

#include "kernels/cuda/rank/networks.cuh"
#include "kernels/cuda/windows/byte_window.cuh"
#include "kernels/filters/denoise/median.hpp"
#include "kernels/filters/morphology/window_fold.hpp"

namespace tt::cuda::pick_bytes {

template <class Filter, int Radius, int Rows>
TT_DEVICE void pick(const unsigned (&window)[Rows + 2 * Radius][4 + 2 * Radius], unsigned (&results)[Rows][4]) {
  if constexpr (is_same<Filter, Median>) {
    medians_3x3<4, Rows>(window, results);
  } else {
    const auto extreme = [](unsigned a, unsigned b) { return is_same<Filter, Dilate> ? high_of(a, b) : low_of(a, b); };
    unsigned across[Rows + 2 * Radius][4];
#pragma unroll
    for (int y = 0; y < Rows + 2 * Radius; ++y) fold_windows<2 * Radius + 1>(window[y], across[y], extreme);
#pragma unroll
    for (int x = 0; x < 4; ++x) {
      unsigned column[Rows + 2 * Radius];
      unsigned down[Rows];
#pragma unroll
      for (int y = 0; y < Rows + 2 * Radius; ++y) column[y] = across[y][x];
      fold_windows<2 * Radius + 1>(column, down, extreme);
#pragma unroll
      for (int y = 0; y < Rows; ++y) results[y][x] = down[y];
    }
  }
}

template <class Filter, int Radius, int Rows>
struct PickBytes {
  static constexpr const char* header = "kernels/cuda/rank/pick_bytes.cuh";
  static constexpr int threads = window_threads_across * window_threads_down;
  unsigned alpha;  ///< Bits to set in every result.

  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const int x = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    const int y = Rows * (blockIdx.y * blockDim.y + threadIdx.y);
    unsigned window[Rows + 2 * Radius][4 + 2 * Radius];
    load_byte_window<Radius>(in, x, y, window);

    unsigned odd[Rows][4];
    unsigned even[Rows][4];
    pick<Filter, Radius>(window, odd);
#pragma unroll
    for (auto& row : window) {
#pragma unroll
      for (unsigned& pixel : row) pixel <<= 8;
    }
    pick<Filter, Radius>(window, even);

#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      if (y + row >= out.view.desc.height) break;
      Bytes<4> quad[4];
#pragma unroll
      for (int i = 0; i < 4; ++i) quad[i] = bits_as<Bytes<4>>(__byte_perm(even[row][i], odd[row][i], 0x7351) | alpha);
      out.write_bytes(x, y + row, quad);
    }
  }

  static SetUp<PickBytes> set_up(const auto& /*gather*/, const Job& job) {
    return {{job.lanes == Lanes::rgb ? 0xFF000000 : 0},
            {job.grid(4 * window_threads_across, Rows * window_threads_down),
             {window_threads_across, window_threads_down}}};
  }
};

}  // namespace tt::cuda::pick_bytes
