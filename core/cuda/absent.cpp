// Takes the place of this folder in a build without CUDA.
#include "core/cuda/device.hpp"
#include "core/cuda/trace.hpp"
#include "core/error.hpp"

namespace tt {

CudaStatus probe_cuda() {
  CudaStatus status;
  status.setup_error = {"this build has no CUDA", "build with -DTEXELTAP_CUDA=ON"};
  return status;
}

int current_device() { throw Error("{}", probe_cuda().setup_error.cause); }
long long device_memory_in_use() { return 0; }

void TraceRange::push(const char* /*name*/) {}
void TraceRange::pop() {}

}  // namespace tt
