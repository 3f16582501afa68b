#pragma once

#include "core/cuda/owners.hpp"

namespace tt::bench {

/// Map, invert in place, unmap: the fewest calls that do it, on an RGBA8 texture whose width is a multiple of 4.
class BareFrame {
 public:
  BareFrame(unsigned texture, int width, int height, cudaStream_t stream);
  void run();

 private:
  Handle<cudaGraphicsResource*, cudaGraphicsUnregisterResource> resource_;
  cuda::SurfaceObject surface_;
  int width_;
  int height_;
  cudaStream_t stream_;
};

}  // namespace tt::bench
