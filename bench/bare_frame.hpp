#pragma once

#include "core/cuda/owners.hpp"

namespace tt::bench {

/// A baseline that maps a texture, inverts it in place and unmaps it, with the fewest possible calls. The texture must
/// be RGBA8, with a width that is a multiple of 4.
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
