// Takes the place of this folder in a build without CUDA.
#include "core/cuda/device.hpp"
#include "core/cuda/trace.hpp"

namespace tt {

CudaStatus probe_cuda() {
  CudaStatus status;
  status.obstacle = {"this build has no CUDA", "build with -DTEXELTAP_CUDA=ON"};
  return status;
}

void TraceRange::push(const char* /*name*/) {}
void TraceRange::pop() {}

}  // namespace tt
