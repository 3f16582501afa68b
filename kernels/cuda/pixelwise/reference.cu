// The reference kernel of every pass: a pixel a thread, read through texture objects.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {
namespace {

constexpr int block_width = 32;
constexpr int block_height = 8;

template <class Gather>
__global__ void gather_pixels(const __grid_constant__ Gather gather, const __grid_constant__ Readers in,
                              const __grid_constant__ Writer out, int first_block) {
  const int x = blockIdx.x * block_width + threadIdx.x;
  const int y = (first_block + blockIdx.y) * block_height + threadIdx.y;
  if (x >= out.view.desc.width || y >= out.view.desc.height) return;
  Patch<1, 1> patch{x, y, 0, {{gather(in, x, y)}}};
  write(out, patch);
}

}  // namespace

void run_reference(const Launch& launch) {
  const auto for_each_pixel = []<class Gather>(const Launch& bound, const Gather& gather) {
    start_in_bands(bound, gather_pixels<Gather>,
                   {grid_for(bound, block_width, block_height), {block_width, block_height}}, gather, bound.in,
                   bound.out);
  };
  run_shared(launch, for_each_pixel, GatherTypes{});
}

}  // namespace tt::cuda
