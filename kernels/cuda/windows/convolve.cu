// `Convolve` from a tile in shared memory. A thread slides along each of the kernel's rows for 8 results.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/windows/sliding.cuh"

namespace tt::cuda {
namespace {

constexpr int side = 32;  // With the largest kernel, that is 61 KiB.
constexpr int threads = side * side / run_length;

/// `Columns` is 0 for any width. Small kernels are worth their own code, as their time is mostly the loop's.
template <int Columns, class Kernel>
__global__ void __launch_bounds__(threads)
    convolve(const __grid_constant__ Kernel kernel, const __grid_constant__ Reader in,
             const __grid_constant__ Writer out, int first_block) {
  extern __shared__ Rgba tile[];
  const int columns = Columns > 0 ? Columns : kernel.columns;
  const int pitch = side + columns;  // Odd, which puts 8 rows in different banks.
  const int left = blockIdx.x * side;
  const int top = (first_block + blockIdx.y) * side;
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
  write(out, patch);
}

void run(const Launch& launch) {
  const auto& kernel = launch.as<Convolve>()->kernel;
  const int bytes = (side + kernel.columns) * (side + kernel.rows - 1) * sizeof(Rgba);
  const Shape shape{grid_for(launch, side, side), threads, bytes};
  using Small = Matrix<25>;
  if (kernel.rows <= 5 && (kernel.columns == 3 || kernel.columns == 5)) {
    start_in_bands(launch, kernel.columns == 3 ? convolve<3, Small> : convolve<5, Small>, shape, bits_as<Small>(kernel),
                   launch.source(), launch.out);
  } else {
    start_in_bands(launch, convolve<0, decltype(Convolve::kernel)>, shape, kernel, launch.source(), launch.out);
  }
}

}  // namespace

const TunedKernel convolve_tiles{
    [](const Launch& launch) { return is<Convolve>(launch) && !launch.as<Convolve>()->keeps_alpha; }, run};

}  // namespace tt::cuda
