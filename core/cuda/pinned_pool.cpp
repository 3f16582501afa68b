#include "core/cuda/pinned_pool.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/cuda/owners.hpp"

namespace tt::cuda {

struct PinnedPool::Block {
  PinnedMemory memory;
  std::size_t size;
};

Frame PinnedPool::allocate(const ImageDesc& desc) {
  const auto size = static_cast<std::size_t>(desc.byte_size());
  std::unique_lock lock(mutex_);
  std::shared_ptr<Block> found;
  // Small frames must not occupy large blocks, or each large frame among them would pin another.
  const std::size_t largest = std::max<std::size_t>(4 * size, 64 << 20);
  for (const std::shared_ptr<Block>& block : blocks_) {
    const bool suits = block.use_count() == 1 && block->size >= size && block->size <= largest;
    if (suits && (!found || block->size < found->size)) found = block;
  }
  std::atomic_thread_fence(std::memory_order_acquire);  // Another thread may have just dropped it.
  if (!found) {
    std::erase_if(blocks_, [&](const auto& block) { return block.use_count() == 1 && block->size < size; });
    lock.unlock();
    // Rounding up lets a folder of many small sizes settle on a few blocks.
    const std::size_t rounded = size <= 16 << 20 ? std::bit_ceil(size) : size;
    found = std::make_shared<Block>(Block{allocate_pinned(rounded), rounded});
    lock.lock();
    blocks_.push_back(found);
  }
  auto* const data = static_cast<unsigned char*>(found->memory.get());
  return Frame::over({.desc = desc, .data = data, .pitch = desc.row_size()}, found);
}

bool is_pinned(const void* memory) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, memory), "describe a pointer");
  return attributes.type == cudaMemoryTypeHost;
}

}  // namespace tt::cuda
