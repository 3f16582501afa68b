// A few kilobytes reach pinned memory sooner from a kernel than through the copy engine.
#include "core/cuda/owners.hpp"
#include "kernels/cuda/copies.hpp"

namespace tt::cuda {
namespace {

constexpr int threads = 256;

__global__ void copy_words(const unsigned* from, unsigned* to, int count) {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
  if (const int i = blockIdx.x * threads + threadIdx.x; i < count) to[i] = from[i];
}

}  // namespace

void fetch_words(const ImageView& image, void* to, StreamHandle stream) {
  const int count = image.desc.row_size() / sizeof(unsigned);
  // Code for sm_90 waits for the kernel before it by itself, and so may be started while that one is still ending.
  cudaFuncAttributes compiled{};
  check(cudaFuncGetAttributes(&compiled, copy_words), "describe a kernel");
  cudaLaunchAttribute early{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{.gridDim = dim3(divide_up(count, threads)),
                                  .blockDim = threads,
                                  .stream = stream,
                                  .attrs = &early,
                                  .numAttrs = compiled.ptxVersion >= 90 ? 1U : 0U};
  check(cudaLaunchKernelEx(&config, copy_words, image.row<unsigned>(0), static_cast<unsigned*>(to), count),
        "fetch measurements");
}

}  // namespace tt::cuda
