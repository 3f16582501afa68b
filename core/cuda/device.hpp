// Detects whether a usable CUDA device is present. This header does not need the CUDA toolkit.
#pragma once

#include <string>

struct CUstream_st;

namespace tt {

using StreamHandle = CUstream_st*;

/// The reason why CUDA or interop is unavailable, and how to fix it.
struct SetupError {
  std::string cause;
  std::string remedy;
};

struct CudaStatus {
  bool usable = false;
  std::string device;      ///< The device's name, or empty if there is no device.
  int capability = 0;      ///< The compute capability, such as 90 for sm_90.
  std::string driver;      ///< The driver's version, or empty if there is no driver.
  SetupError setup_error;  ///< Set unless `usable`.
};

/// Initialises CUDA on the calling thread's device, which takes some tenths of a second the first time.
CudaStatus probe_cuda();

/// Returns the calling thread's current CUDA device. Throws if there is none.
int current_device();

/// Returns the bytes of device memory in use by all processes, or 0 if there is no device.
long long device_memory_in_use();

}  // namespace tt
