#include "kernels/cuda/launcher.hpp"

#include <array>
#include <map>
#include <mutex>

#include "core/platform/code_cache.hpp"
#include "kernels/bound_launch.hpp"
#include "kernels/cuda/dispatch.hpp"
#include "kernels/cuda/module.hpp"
#include "kernels/cuda/selectors.hpp"

namespace tt::cuda {
namespace {

dim3 dimensions(Extent extent) {
  return {static_cast<unsigned>(extent.x), static_cast<unsigned>(extent.y), static_cast<unsigned>(extent.z)};
}

/// The driver only reads a kernel's arguments.
void* argument(const void* value) { return const_cast<void*>(value); }

}  // namespace

void Launcher::launch(const Launch& launch, std::span<const ImageView> images, cudaStream_t stream) {
  const auto& [grid, block, shared_bytes] = launch.config;
  Dispatch dispatch{launch.first_block_row, launch.first_entry, new_content_id()};
  void* const algorithm = argument(launch.algorithm.bytes().data());
  if (launch.is_generated()) {
    operands_.clear();
    for (const int image : launch.generated.operands) operands_.push_back(reader_for(launch.pass, images[image]));
    std::array<void*, 4> arguments{algorithm, operands_.data(), argument(launch.generated.values.data()), &dispatch};
    const auto& kernel = *static_cast<const Module::Kernel*>(launch.function);
    if (shared_bytes > usual_shared_bytes) kernel.allow_shared(max_shared_bytes);
    kernel.launch(dimensions(grid), dimensions(block), shared_bytes, stream, arguments);
    return;
  }
  BoundLaunch bound(launch, images, {}, {});
  std::array<void*, 4> arguments{algorithm, &bound.in, &bound.out, &dispatch};
  if (shared_bytes > usual_shared_bytes) {
    check(cudaFuncSetAttribute(launch.function, cudaFuncAttributeMaxDynamicSharedMemorySize, max_shared_bytes),
          "allow shared memory");
  }
  check(cudaLaunchKernel(launch.function, dimensions(grid), dimensions(block), arguments.data(), shared_bytes, stream),
        "launch a kernel");
}

const void* load_generated(const std::string& cubin, const std::string& entry_point) {
  struct Loaded {
    Loaded(const std::string& code, const std::string& name) : module(code), kernel(module.kernel(name.c_str())) {}
    Module module;
    Module::Kernel kernel;
  };
  static std::mutex mutex;
  static auto* const loaded = new std::map<std::pair<int, std::string>, Loaded>;  // Graphs may outlive our statics.
  const std::lock_guard lock(mutex);
  return &loaded->try_emplace({current_device(), hash_of(cubin)}, cubin, entry_point).first->second.kernel;
}

}  // namespace tt::cuda
