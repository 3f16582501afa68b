// Whether there is a CUDA device to use. This header needs no CUDA toolkit.
#pragma once

#include <string>

struct CUstream_st;

namespace tt {

using StreamHandle = CUstream_st*;

/// Why something cannot be used, and what would help.
struct SetupError {
  std::string cause;
  std::string remedy;
};

struct CudaStatus {
  bool usable = false;
  std::string device;      ///< Its name; empty if there is none.
  int capability = 0;      ///< 90 for sm_90.
  std::string driver;      ///< Empty if there is none.
  SetupError setup_error;  ///< Set unless `usable`.
};

/// Starts CUDA on the calling thread's device, which takes some tenths of a second the first time.
CudaStatus probe_cuda();

/// The calling thread's. Throws if there is none.
int current_device();

/// In bytes, by all processes. It is 0 where there is no device.
long long device_memory_in_use();

}  // namespace tt
