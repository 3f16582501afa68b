// `Bilateral` from a tile in shared memory. A thread makes 4 results of a row, which share each read and each distance.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/windows/scaled.cuh"

namespace tt::cuda {
namespace {

constexpr int side = 32;  // With the largest radius, that is 61 KiB.
constexpr int threads = side * side / 4;

template <int Count>
__global__ void __launch_bounds__(threads)
    bilateral(const __grid_constant__ Bilateral filter, const __grid_constant__ Reader in,
              const __grid_constant__ Writer out, int first_block) {
  extern __shared__ Rgba memory[];
  auto* const tile = reinterpret_cast<Scaled<Count>*>(memory);
  const int radius = filter.radius;
  const int pitch = side + 2 * radius + 1;  // Odd, which puts 8 rows in different banks.
  const int left = blockIdx.x * side;
  const int top = (first_block + blockIdx.y) * side;
  load_tile(in, left - radius, top - radius, pitch - 1, pitch - 1,
            [&](int x, int y, Rgba c) { tile[y * pitch + x] = Scaled<Count>::of(c, filter.colour_scale); });
  __syncthreads();

  const int x = threadIdx.x / 8 % 8 * 4;
  const int y = threadIdx.x / 64 * 8 + threadIdx.x % 8;
  Scaled<Count> centres[4];
  WeightedMean<Count> means[4]{};
#pragma unroll
  for (int i = 0; i < 4; ++i) centres[i] = tile[(y + radius) * pitch + x + radius + i];

#pragma unroll 1
  for (int dy = -radius; dy <= radius; ++dy) {
    const Scaled<Count>* next = tile + (y + radius + dy) * pitch + x;
    Scaled<Count> ring[4]{next[0], next[1], next[2]};
    const float row_distance = filter.space_rate * dy * dy;
    float dx = -radius;
#pragma unroll 1
    for (int remaining = 2 * radius + 1; remaining > 0; remaining -= 4, next += 4) {
#pragma unroll
      for (int k = 0; k < 4; ++k, ++dx) {
        if (k == remaining) break;
        ring[(k + 3) % 4] = next[k + 3];
        const float distance = row_distance + filter.space_rate * dx * dx;
#pragma unroll
        for (int i = 0; i < 4; ++i)
          means[i].add(ring[(k + i) % 4], ring[(k + i) % 4].squared_distance(centres[i], distance));
      }
    }
  }

  Quads<1> patch{left + x, top + y, 0, {}};
#pragma unroll
  for (int i = 0; i < 4; ++i) patch.pixels[0][i] = means[i].result(filter.colour_scale);
  write(out, patch);
}

void run(const Launch& launch) {
  const Bilateral& filter = *launch.as<Bilateral>();
  const Lanes lanes = launch.out.first_lanes;
  const bool gray = lanes == Lanes::gray;
  const int padded = side + 2 * filter.radius;
  const auto kernel = gray ? bilateral<1> : lanes == Lanes::pair || lanes == Lanes::rgb ? bilateral<3> : bilateral<4>;
  start_in_bands(launch, kernel, {grid_for(launch, side, side), threads, (padded + 1) * padded * (gray ? 4 : 16)},
                 filter, launch.source(), launch.out);
}

}  // namespace

const TunedKernel bilateral_tiles{is<Bilateral>, run};

}  // namespace tt::cuda
