#pragma once

#include <span>
#include <vector>

#include "core/cuda/owners.hpp"
#include "kernels/backend.hpp"
#include "kernels/launch.hpp"
#include "kernels/sdk/reader.hpp"

namespace tt::cuda {

/// Gives a launch its images and queues it.
class Launcher {
 public:
  void launch(const Launch& launch, std::span<const ImageView> images, cudaStream_t stream);

 private:
  std::vector<Reader> operands_;  ///< A member, so that a steady frame allocates nothing.
};

/// As `Backend::load`, for the calling thread's device.
const void* load_generated(const std::string& cubin, const std::string& entry_point);

/// In user.cpp.
void run_user_kernel(const Launch& launch, std::span<const ImageView> images, Backend& backend);

}  // namespace tt::cuda
