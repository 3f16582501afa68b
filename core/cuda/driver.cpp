#include "core/cuda/driver.hpp"

#include <dlfcn.h>

#include "core/cuda/owners.hpp"
#include "core/error.hpp"

namespace tt::cuda {

void* driver_symbol(const char* name) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* const symbol = driver != nullptr ? dlsym(driver, name) : nullptr;
  if (symbol == nullptr) throw Error("the NVIDIA driver has no {}", name);
  return symbol;
}

void check(CUresult result, const char* what) {
  if (result == CUDA_SUCCESS) return;
  const char* text = nullptr;
  TT_DRIVER(cuGetErrorString)(result, &text);
  throw Error("CUDA could not {}: {}", what, text != nullptr ? text : "an unknown error");
}

CUcontext enter_context() {
  check(cudaFree(nullptr), "start");
  CUcontext context = nullptr;
  check(TT_DRIVER(cuCtxGetCurrent)(&context), "find its context");
  return context;
}

}  // namespace tt::cuda
