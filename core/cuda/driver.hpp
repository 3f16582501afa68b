// The driver's own calls, reached with no link to libcuda, so that programs start on a machine without one.
#pragma once

#include <cuda.h>

namespace tt::cuda {

/// Throws an `Error` if the driver has no such function.
void* driver_symbol(const char* name);

/// Throws an `Error` that starts with "CUDA could not `what`".
void check(CUresult result, const char* what);

/// Makes the runtime's context current on this thread, as the driver's calls need.
CUcontext enter_context();

}  // namespace tt::cuda

#define TT_DRIVER(name) reinterpret_cast<decltype(&(name))>(tt::cuda::driver_symbol(#name))
