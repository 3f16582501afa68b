// Access to the CUDA driver API without linking libcuda, so that programs still start on a machine with no driver.
#pragma once

#include <cuda.h>

namespace tt::cuda {

/// Looks up a driver API function by name. Throws an `Error` if the driver does not have it.
void* driver_symbol(const char* name);

/// If `result` is an error, throws an `Error` that starts with "CUDA could not `what`".
void check(CUresult result, const char* what);

/// Makes the CUDA runtime's context current on this thread, as driver API calls require.
CUcontext enter_context();

}  // namespace tt::cuda

#define TT_DRIVER(name) reinterpret_cast<decltype(&(name))>(tt::cuda::driver_symbol(#name))
