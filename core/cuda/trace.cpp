#include "core/cuda/trace.hpp"

#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>
// With an older toolkit, the header could only come from another NVTX, and the two do not mix.
#if CUDART_VERSION >= 13000 && __has_include(<nvtx3/nvToolsExtMemCudaRt.h>)
#include <nvtx3/nvToolsExtMemCudaRt.h>
#endif

namespace tt {

void TraceRange::push(const char* name) {
  // NVTX's own start on first use writes function pointers that other threads read without a lock.
  [[maybe_unused]] static const bool started = (nvtxInitialize(nullptr), true);
  nvtxRangePushA(name);
}

void TraceRange::pop() { nvtxRangePop(); }

void mark_initialised([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t bytes,
                      [[maybe_unused]] StreamHandle stream) {
#ifdef NVTX_MEM_CUDART_CONTENTS_V1
  static auto* const domain = nvtxDomainCreateA("texeltap");
  const nvtxMemVirtualRangeDesc_t range{bytes, memory};
  const nvtxMemMarkInitializedBatch_t batch{NVTX_EXT_COMPATID_MEM, sizeof(batch), NVTX_MEM_TYPE_VIRTUAL_ADDRESS, 1,
                                            sizeof(range),         &range};
  nvtxMemCudaMarkInitialized(domain, stream, 0, &batch);
#endif
}

}  // namespace tt
