#pragma once

#include "kernels/bound_launch.hpp"
#include "kernels/cuda/user/kernel_run.hpp"

namespace tt::cuda {

/// A filter's intermediate images and buffers, for one run.
class OwnMemoryOnDevice {
 public:
  /// Queues the memory's initialisation, with zeros or with what the previous frame kept.
  OwnMemoryOnDevice(const BoundLaunch& launch, UserArguments& arguments, Backend& backend);

  std::vector<ptx::Grant> grants() const;

  /// Writes the views of this memory into the filter's bytes.
  void put_views();

  /// Swaps the two images of every ping-pong.
  void swap() { swapped_ = !swapped_; }

  /// Hands the persistent memory over to the pass that saves it.
  void keep();

 private:
  unsigned char* address_of(const OwnMemory& memory, bool second) const;
  ViewData view_of(const OwnMemory& memory, bool second) const;

  UserArguments& arguments_;
  Backend& backend_;
  OwnMemories layout_;
  std::optional<PooledBytes> kept_;
  std::optional<PooledBytes> zeroed_;
  bool has_past_;
  bool swapped_ = false;
};

}  // namespace tt::cuda
