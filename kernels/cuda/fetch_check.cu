#include "core/cuda/owners.hpp"
#include "kernels/cuda/fetch_check.hpp"

namespace tt::cuda {
namespace {

constexpr int tile = 16;

__device__ bool differ(Rgba16 a, Rgba16 b) { return bits_as<unsigned long long>(a) != bits_as<unsigned long long>(b); }

/// Every thread of the block calls it.
__device__ void add(unsigned long long& sum, bool counted) {
  const int count = __syncthreads_count(counted);
  if (threadIdx.x == 0 && threadIdx.y == 0 && count > 0) atomicAdd(&sum, count);
}

__global__ void check_pixels(TextureView<Rgba16> texture, PitchedView<Rgba16> memory, int pattern,
                             FetchCounts* counts) {
  const int x = blockIdx.x * tile + threadIdx.x;
  const int y = blockIdx.y * tile + threadIdx.y;
  const bool inside = x < memory.width && y < memory.height;
  const Rgba16 known = known_pixel(pattern, x, y);
  add(counts->fetches, inside);
  add(counts->wrong_fetches, inside && differ(texture.read(x, y), known));
  add(counts->wrong_reads, inside && differ(memory.read(x, y), known));
}

}  // namespace

void count_fetches(TextureView<Rgba16> texture, PitchedView<Rgba16> memory, int pattern, FetchCounts* counts,
                   StreamHandle stream) {
  const dim3 grid(divide_up(memory.width, tile), divide_up(memory.height, tile));
  check_pixels<<<grid, dim3(tile, tile), 0, stream>>>(texture, memory, pattern, counts);
  check(cudaGetLastError(), "start a kernel");
}

}  // namespace tt::cuda
