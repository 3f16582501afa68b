// The kernel launches of an exported filter stack, configured for one call.
#pragma once

#include <cuda_runtime.h>

#include "kernels/cuda/exported/plan.cuh"
#include "kernels/cuda/generated.cuh"
#include "kernels/filters/colour/affine_map.hpp"
#include "kernels/layout.hpp"

namespace tt::exported {

inline void check(cudaError_t result) { require(result == cudaSuccess, result); }

/// How a kernel is connected to the plan's images.
struct Wiring {
  int in;
  int out;
  std::vector<int> operands;
  Lanes lanes;
  Border border;
  bool premultiply = false;
  bool vertical = false;
};

/// Composes consecutive affine steps into one map.
AffineMap merged(const auto&... steps) {
  AffineMap map = AffineMap::identity();
  ((map = map.then(AffineMap::of(steps))), ...);
  return map;
}

class Launches : public Plan {
 public:
  Launches(const Plan& plan, int multiprocessors) : Plan(plan), multiprocessors_(multiprocessors) {}

  /// The reason why these kernels cannot run on these images, or `cudaSuccess`.
  cudaError_t error = cudaSuccess;

  void need_alignment(int image, int bytes) {
    const ImageView& view = views_.at(image);
    if ((reinterpret_cast<std::intptr_t>(view.data) | view.pitch) % bytes != 0) error = cudaErrorMisalignedAddress;
  }

  /// Assigns an image to a scratch slot. Images in the same slot use the same memory at different times.
  void in_scratch(int image, std::size_t slot) {
    constexpr long long alignment = 256;
    if (slot >= slots_.size()) slots_.resize(slot + 1);
    const long long bytes = scratch_view(desc(image)).strides.entry * entries;
    slots_[slot].bytes = greater(slots_[slot].bytes, (bytes + alignment - 1) / alignment * alignment);
    slots_[slot].images.push_back(image);
  }

  /// Records a launch. `values` are the parameters of the steps and stencils that the kernel's types name, in the order
  /// of their offsets.
  template <class Algorithm>
  void launch(auto* kernel, const auto& gather, Wiring wiring, const auto&... values) {
    const auto [algorithm, config, suits] = Algorithm::set_up(
        gather, {desc(wiring.in), desc(wiring.out), wiring.lanes, entries, multiprocessors_, wiring.vertical});
    if (!suits) error = cudaErrorNotSupported;
    constexpr bool takes_whole_batch = requires { &Algorithm::entries; };
    Launch& made = launches_.emplace_back(
        Launch{reinterpret_cast<const void*>(kernel), config, std::move(wiring), takes_whole_batch ? 1 : entries});
    append(made.algorithm, algorithm);
    (append(made.values, values), ...);
    if (made.values.empty()) made.values.resize(1);
  }

  std::size_t scratch_bytes() const {
    std::size_t bytes = 0;
    for (const Slot& slot : slots_) bytes += slot.bytes;
    return bytes;
  }

  void run(void* scratch, cudaStream_t stream) {
    require(scratch != nullptr || slots_.empty());
    require(reinterpret_cast<std::intptr_t>(scratch) % 16 == 0, cudaErrorMisalignedAddress);
    for (auto* next = static_cast<unsigned char*>(scratch); const Slot& slot : slots_) {
      for (const int image : slot.images) views_[image] = scratch_view(desc(image), next);
      next += slot.bytes;
    }
    for (const Table& table : tables_) {
      void* address = nullptr;
      check(cudaGetSymbolAddress(&address, table.symbol));
      views_[table.image].data = static_cast<unsigned char*>(address);
    }
    for (Launch& launch : launches_) run(launch, stream);
  }

 private:
  using Argument = std::vector<cuda::Values<16>>;

  struct Slot {
    long long bytes = 0;
    std::vector<int> images;
  };

  struct Launch {
    const void* kernel;
    LaunchConfig config;
    Wiring wiring;
    int layers;
    Argument algorithm;
    Argument values;
  };

  static void append(Argument& argument, const auto& value) {
    const std::size_t end = argument.size();
    argument.resize(end + divide_up(sizeof(value), sizeof(argument[0])));
    memcpy(&argument[end], &value, sizeof(value));
  }

  void run(Launch& launch, cudaStream_t stream) const {
    std::vector<Reader> operands;
    for (const int image : launch.wiring.operands) {
      require(views_[image].data != nullptr);
      operands.push_back(Reader::of(views_[image], launch.wiring.border, launch.wiring.premultiply));
    }
    const auto& [grid, block, shared_bytes] = launch.config;
    if (shared_bytes > cuda::usual_shared_bytes)
      check(cudaFuncSetAttribute(launch.kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, cuda::max_shared_bytes));
    for (cuda::Dispatch dispatch{}; dispatch.first_entry < launch.layers; dispatch.first_entry += cuda::most_layers) {
      void* arguments[]{launch.algorithm.data(), operands.data(), launch.values.data(), &dispatch};
      const int layers = lesser(launch.layers - dispatch.first_entry, +cuda::most_layers);
      check(cudaLaunchKernel(launch.kernel, dim3(grid.x, grid.y, layers), dim3(block.x, block.y, block.z), arguments,
                             shared_bytes, stream));
    }
  }

  int multiprocessors_;
  std::vector<Slot> slots_;
  std::vector<Launch> launches_;
};

using Route = void(Launches& launches);

/// The scratch size that is enough for whichever route (sequence of launches) a call takes.
inline std::size_t scratch_bytes(const Plan& plan, std::initializer_list<Route*> routes) {
  std::size_t bytes = 0;
  for (Route* const route : routes) {
    Launches launches(plan, 1);
    route(launches);
    bytes = greater(bytes, launches.scratch_bytes());
  }
  return bytes;
}

/// Runs the first route (sequence of launches) that supports the images.
inline void run(const Plan& plan, std::initializer_list<Route*> routes, void* scratch, cudaStream_t stream) {
  int device = 0;
  int multiprocessors = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  cudaError_t error = cudaSuccess;
  for (Route* const route : routes) {
    Launches launches(plan, multiprocessors);
    route(launches);
    if ((error = launches.error) == cudaSuccess) return launches.run(scratch, stream);
  }
  throw error;
}

}  // namespace tt::exported
