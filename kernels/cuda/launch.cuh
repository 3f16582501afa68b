// Launching.
#pragma once

#include "core/cuda/owners.hpp"
#include "kernels/launch.hpp"

namespace tt::cuda {

/// What a block may have on sm_75. Every kernel keeps within it, so that all GPUs run the same tiles.
inline constexpr int max_shared_bytes = 64 * 1024;

struct Shape {
  dim3 grid;
  dim3 block;
  int shared_bytes = 0;
};

/// Enough blocks to cover the result, where each writes `width` by `height` pixels.
inline dim3 grid_for(const Launch& launch, int width, int height) {
  const ImageDesc& desc = launch.out.view.desc;
  return {static_cast<unsigned>(divide_up(desc.width, width)), static_cast<unsigned>(divide_up(desc.height, height))};
}

/// How many blocks of a kernel the whole GPU runs at once.
template <class... Parameters>
int resident_blocks(void (*kernel)(Parameters...), int threads) {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, 0), "describe a kernel");
  return blocks * device_attribute(cudaDevAttrMultiProcessorCount);
}

template <class... Parameters, class... Arguments>
void start(const Launch& launch, void (*kernel)(Parameters...), Shape shape, const Arguments&... arguments) {
  if (shape.shared_bytes > 48 * 1024) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, max_shared_bytes),
          "allow shared memory");
  }
  kernel<<<shape.grid, shape.block, shape.shared_bytes, launch.backend->stream()>>>(arguments...);
  check(cudaGetLastError(), "start a kernel");
}

/// Starts a costly pass in bands of block rows, each a fraction of a second on a modest GPU, so that a desktop stays
/// alive and the work can be cancelled. The kernel's last parameter is the band's first block row.
template <class... Parameters, class... Arguments>
void start_in_bands(const Launch& launch, void (*kernel)(Parameters...), Shape shape, const Arguments&... arguments) {
  constexpr double reads_in_a_band = 1e10;
  const int rows = shape.grid.y;
  const int band = divide_up(rows, static_cast<int>(lesser(launch.cost / reads_in_a_band, 1.0 * rows)) + 1);
  for (int first = 0; first < rows && !launch.stop.stop_requested(); first += band) {
    shape.grid.y = lesser(band, rows - first);
    start(launch, kernel, shape, arguments..., first);
    if (launch.stop.stop_possible() && band < rows) launch.backend->finish();
  }
}

}  // namespace tt::cuda
