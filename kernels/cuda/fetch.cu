// A few kilobytes reach pinned memory sooner from a kernel than through the copy engine.
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/start.cuh"

namespace tt::cuda {
namespace {

constexpr int threads = 256;

__global__ void copy_words(const unsigned* from, unsigned* to, int count) {
  if (const int i = blockIdx.x * threads + threadIdx.x; i < count) to[i] = from[i];
}

}  // namespace

void fetch_words(const ImageView& image, void* to, Backend& backend) {
  const int count = image.desc.row_size() / sizeof(unsigned);
  start(Launch{.backend = &backend}, copy_words, {dim3(divide_up(count, threads)), threads}, image.row<unsigned>(0),
        static_cast<unsigned*>(to), count);
}

}  // namespace tt::cuda
