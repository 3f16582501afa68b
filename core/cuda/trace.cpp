#include "core/cuda/trace.hpp"

#include <nvtx3/nvToolsExt.h>

namespace tt {

void TraceRange::push(const char* name) { nvtxRangePushA(name); }
void TraceRange::pop() { nvtxRangePop(); }

}  // namespace tt
