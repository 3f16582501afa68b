// Takes the place of this folder in a build without CUDA.
#include "core/cuda/device.hpp"

namespace tt {

CudaStatus probe_cuda() {
  CudaStatus status;
  status.obstacle = {"this build has no CUDA", "build with -DTEXELTAP_CUDA=ON"};
  return status;
}

}  // namespace tt
