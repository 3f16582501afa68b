#pragma once

#include <span>
#include <vector>

#include "core/cuda/owners.hpp"
#include "kernels/backend.hpp"
#include "kernels/launch.hpp"
#include "kernels/sdk/reader.hpp"

namespace tt::cuda {

/// Binds a launch to its images and queues it on a stream.
class Launcher {
 public:
  void launch(const Launch& launch, std::span<const ImageView> images, cudaStream_t stream);

 private:
  std::vector<Reader> operands_;  ///< A member, so that steady-state frames allocate nothing.
};

/// Implements `Backend::load` for the calling thread's device.
const void* load_generated(const std::string& cubin, const std::string& entry_point);

/// Runs a launch of a user's kernel. It is defined in kernels/cuda/user/.
void run_user_kernel(const Launch& launch, std::span<const ImageView> images, Backend& backend);

}  // namespace tt::cuda
