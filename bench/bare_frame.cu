// clang-format off
#include <glad/gl.h>
#include <cuda_gl_interop.h>
// clang-format on

#include "bench/bare_frame.hpp"

namespace tt::bench {
namespace {

__global__ void invert(cudaSurfaceObject_t surface, int quads, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= quads || y >= height) return;
  const uint4 v = surf2Dread<uint4>(surface, 16 * x, y);
  surf2Dwrite(uint4{~v.x, ~v.y, ~v.z, ~v.w}, surface, 16 * x, y);
}

}  // namespace

using cuda::check;

BareFrame::BareFrame(unsigned texture, int width, int height, cudaStream_t stream)
    : width_(width), height_(height), stream_(stream) {
  check(cudaGraphicsGLRegisterImage(resource_.out(), texture, GL_TEXTURE_2D, cudaGraphicsRegisterFlagsSurfaceLoadStore),
        "register");
}

void BareFrame::run() {
  cudaGraphicsResource* resource = resource_.get();
  cudaArray_t array = nullptr;
  check(cudaGraphicsMapResources(1, &resource, stream_), "map");
  check(cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0), "find an array");
  if (!surface_) surface_ = cuda::make_surface(array);
  invert<<<dim3(divide_up(width_ / 4, 16), divide_up(height_, 16)), dim3(16, 16), 0, stream_>>>(surface_.get(),
                                                                                                width_ / 4, height_);
  check(cudaGetLastError(), "start a kernel");
  check(cudaGraphicsUnmapResources(1, &resource, stream_), "unmap");
}

}  // namespace tt::bench
