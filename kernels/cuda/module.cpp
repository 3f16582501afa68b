#include "kernels/cuda/module.hpp"

#include <cuda.h>
#include <dlfcn.h>

#include <mutex>
#include <vector>

#include "core/error.hpp"
#include "core/portable.hpp"

namespace tt::cuda {
namespace {

void* driver_symbol(const char* name) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* const symbol = driver != nullptr ? dlsym(driver, name) : nullptr;
  if (symbol == nullptr) throw Error("the NVIDIA driver has no {}", name);
  return symbol;
}

#define TT_DRIVER(name) reinterpret_cast<decltype(&(name))>(driver_symbol(#name))

void check_driver(CUresult result, const char* what) {
  if (result == CUDA_SUCCESS) return;
  const char* text = nullptr;
  TT_DRIVER(cuGetErrorString)(result, &text);
  throw Error("CUDA could not {}: {}", what, text != nullptr ? text : "an unknown error");
}

/// Unloading waits for any kernel that is running, which the UI's thread must not. It is left to the next load.
std::mutex retired_mutex;
std::vector<CUmodule> retired;

std::vector<CUmodule> take_retired() {
  const std::lock_guard lock(retired_mutex);
  return std::exchange(retired, {});
}

int attribute(CUfunction function, CUfunction_attribute which) {
  int value = 0;
  check_driver(TT_DRIVER(cuFuncGetAttribute)(&value, which, function), "describe a kernel");
  return value;
}

}  // namespace

// Freeing nothing makes the runtime's context current on this thread, as the driver's calls need.
Module::Module(const std::string& cubin) {
  check(cudaFree(nullptr), "start");
  for (CUmodule old : take_retired()) TT_DRIVER(cuModuleUnload)(old);
  check_driver(TT_DRIVER(cuModuleLoadData)(&module_, cubin.data()), "load a kernel");
}

Module::~Module() {
  const std::lock_guard lock(retired_mutex);
  retired.push_back(module_);
}

Module::Kernel Module::kernel(const char* symbol) const {
  CUfunction function = nullptr;
  check_driver(TT_DRIVER(cuModuleGetFunction)(&function, module_, symbol), "find a kernel");
  return Kernel(function);
}

void Module::Kernel::start(dim3 grid, dim3 block, int shared_bytes, cudaStream_t stream,
                           std::span<void*> arguments) const {
  static const auto launch = TT_DRIVER(cuLaunchKernel);
  check_driver(launch(function_, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared_bytes, stream,
                      arguments.data(), nullptr),
               "start the kernel");
}

int Module::Kernel::registers() const { return attribute(function_, CU_FUNC_ATTRIBUTE_NUM_REGS); }
int Module::Kernel::static_shared_bytes() const { return attribute(function_, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES); }
int Module::Kernel::local_bytes() const { return attribute(function_, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES); }

void Module::Kernel::allow_shared(int bytes) const {
  check_driver(TT_DRIVER(cuFuncSetAttribute)(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes),
               "give the kernel that much shared memory");
}

float Module::Kernel::occupancy(int block_threads, int shared_bytes) const {
  int blocks = 0;
  check_driver(TT_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, function_, block_threads, shared_bytes),
               "describe a kernel");
  return static_cast<float>(blocks * divide_up(block_threads, 32) * 32) /
         static_cast<float>(device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor));
}

}  // namespace tt::cuda
