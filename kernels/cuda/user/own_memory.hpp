#pragma once

#include "kernels/bound_launch.hpp"
#include "kernels/cuda/user/kernel_run.hpp"

namespace tt::cuda {

/// A filter's intermediate images and buffers, for one run.
class OwnMemoryOnDevice {
 public:
  /// Queues their zeros, or what the previous frame kept.
  OwnMemoryOnDevice(const BoundLaunch& launch, UserArguments& arguments, Backend& backend);

  std::vector<ptx::Grant> grants() const;

  /// Into the filter's bytes.
  void put_views();

  /// The images of every ping-pong change places.
  void swap() { swapped_ = !swapped_; }

  /// Leaves what is kept for the pass that saves it.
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
