#include "kernels/cuda/module.hpp"

#include <bit>
#include <mutex>
#include <vector>

#include "core/cuda/driver.hpp"
#include "core/portable.hpp"

namespace tt::cuda {
namespace {

/// Unloading waits for any kernel that is running, which the UI's thread must not. It is left to the next load.
std::mutex retired_mutex;
std::vector<CUmodule> retired;

std::vector<CUmodule> take_retired() {
  const std::lock_guard lock(retired_mutex);
  return std::exchange(retired, {});
}

int attribute(CUfunction function, CUfunction_attribute which) {
  int value = 0;
  check(TT_DRIVER(cuFuncGetAttribute)(&value, which, function), "describe a kernel");
  return value;
}

}  // namespace

Module::Module(const std::string& cubin) {
  enter_context();
  for (CUmodule old : take_retired()) TT_DRIVER(cuModuleUnload)(old);
  check(TT_DRIVER(cuModuleLoadData)(&module_, cubin.data()), "load a kernel");
}

Module::~Module() {
  const std::lock_guard lock(retired_mutex);
  retired.push_back(module_);
}

Module::Kernel Module::kernel(const char* symbol) const {
  CUfunction function = nullptr;
  check(TT_DRIVER(cuModuleGetFunction)(&function, module_, symbol), "find a kernel");
  return Kernel(function);
}

std::span<std::byte> Module::variable(const char* symbol) const {
  CUdeviceptr address = 0;
  std::size_t size = 0;
  if (TT_DRIVER(cuModuleGetGlobal_v2)(&address, &size, module_, symbol) != CUDA_SUCCESS) return {};
  return {std::bit_cast<std::byte*>(address), size};
}

void Module::write(const char* symbol, std::span<const unsigned char> bytes, cudaStream_t stream) const {
  const std::span<std::byte> to = variable(symbol);
  check(to.size() < bytes.size()
            ? cudaErrorInvalidSymbol
            : cudaMemcpyAsync(to.data(), bytes.data(), bytes.size(), cudaMemcpyHostToDevice, stream),
        "set a kernel's constants");
}

void Module::clear(const char* symbol, cudaStream_t stream) const {
  if (const std::span<std::byte> all = variable(symbol); !all.empty())
    check(cudaMemsetAsync(all.data(), 0, all.size(), stream), "clear a kernel's variable");
}

void Module::read(const char* symbol, void* to, std::size_t size, cudaStream_t stream) const {
  check(cudaMemcpyAsync(to, variable(symbol).data(), size, cudaMemcpyDeviceToHost, stream), "read a kernel's variable");
  check(cudaStreamSynchronize(stream), "read a kernel's variable");
}

void Module::Kernel::launch(dim3 grid, dim3 block, int shared_bytes, cudaStream_t stream,
                            std::span<void*> arguments) const {
  static const auto launch_kernel = TT_DRIVER(cuLaunchKernel);
  check(launch_kernel(function_, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared_bytes, stream,
                      arguments.data(), nullptr),
        "launch a kernel");
}

int Module::Kernel::registers() const { return attribute(function_, CU_FUNC_ATTRIBUTE_NUM_REGS); }
int Module::Kernel::static_shared_bytes() const { return attribute(function_, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES); }
int Module::Kernel::local_bytes() const { return attribute(function_, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES); }

void Module::Kernel::allow_shared(int bytes) const {
  check(TT_DRIVER(cuFuncSetAttribute)(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes),
        "give the kernel that much shared memory");
}

float Module::Kernel::occupancy(int block_threads, int shared_bytes) const {
  int blocks = 0;
  check(TT_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, function_, block_threads, shared_bytes),
        "describe a kernel");
  return static_cast<float>(blocks * divide_up(block_threads, 32) * 32) /
         static_cast<float>(device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor));
}

}  // namespace tt::cuda
