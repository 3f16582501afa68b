#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/pixels/frame.hpp"

namespace tt::cuda {

/// Allocates frames in page-locked host memory. Pinning takes milliseconds, so a block is reused once its frame is
/// gone. Any thread may use it, and frames may outlive it.
class PinnedPool {
 public:
  Frame allocate(const ImageDesc& desc);

 private:
  struct Block;

  std::mutex mutex_;
  std::vector<std::shared_ptr<Block>> blocks_;
};

/// Whether the GPU can copy from this host memory directly.
bool is_pinned(const void* memory);

}  // namespace tt::cuda
