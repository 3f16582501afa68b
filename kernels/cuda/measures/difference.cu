// `DifferenceImage` of two RGBA8 images, four bytes an instruction.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixelwise/quad_layout.cuh"

namespace tt::cuda {
namespace {

constexpr int rows = 2;

__global__ void __launch_bounds__(quad_layout::threads)
    gaps(const __grid_constant__ Reader own, const __grid_constant__ Reader other, const ImageView out) {
  const auto patch = quad_layout::own_patch<rows>();
  if (patch.x >= out.desc.width) return;
  uint4 a[rows];
  uint4 b[rows];
#pragma unroll
  for (int row = 0; row < rows; ++row) {
    const int y = min(patch.y + row * patch.row_step, out.desc.height - 1);
    a[row] = load_word<uint4>(own.view, 4 * patch.x, y);
    b[row] = load_word<uint4>(other.view, 4 * patch.x, y);
  }
#pragma unroll
  for (int row = 0; row < rows; ++row) {
    const uint4 gap{__vabsdiffu4(a[row].x, b[row].x), __vabsdiffu4(a[row].y, b[row].y),
                    __vabsdiffu4(a[row].z, b[row].z), __vabsdiffu4(a[row].w, b[row].w)};
    if (const int y = patch.y + row * patch.row_step; y < out.desc.height) store_value(out, 4 * patch.x, y, gap);
  }
}

bool covers(const Launch& launch) {
  return is<DifferenceImage>(launch) && is_plain(launch.out) && is_rgba8(launch.source()) &&
         is_rgba8(launch.in.readers[1]) && launch.out.view.desc.width % 4 == 0;
}

void run(const Launch& launch) {
  start(launch, gaps, quad_layout::shape_for(launch, rows), launch.source(), launch.in.readers[1], launch.out.view);
}

}  // namespace

const TunedKernel difference_of_bytes{covers, run};

}  // namespace tt::cuda
