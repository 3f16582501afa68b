#include "kernels/backend.hpp"

#include <algorithm>
#include <atomic>

#include "core/error.hpp"

namespace tt {

std::shared_ptr<Image> Backend::acquire(const ImageDesc& desc, Backing backing) {
  auto found = std::ranges::find_if(pool_, [&](const Pooled& pooled) {
    return pooled.image.use_count() == 1 && pooled.backing == backing && pooled.image->view.desc.stored_like(desc);
  });
  // Another thread may have been reading a downloaded image until it dropped its pointer.
  std::atomic_thread_fence(std::memory_order_acquire);
  if (found == pool_.end()) {
    std::shared_ptr<Image> image = allocate_making_room(desc, backing);
    found = pool_.insert(pool_.end(), {std::move(image), backing});
    ++allocations_;
  }
  found->idle = 0;
  found->image->view.desc = desc;
  return found->image;
}

std::shared_ptr<Image> Backend::allocate_making_room(const ImageDesc& desc, Backing backing) try {
  return allocate(desc, backing);
} catch (const OutOfMemory&) {
  trim(0);
  return allocate(desc, backing);
}

void Backend::trim(int most_idle) {
  for (Pooled& pooled : pool_) pooled.idle = pooled.image.use_count() == 1 ? pooled.idle + 1 : 0;
  const auto unwanted = [&](const Pooled& pooled) { return pooled.idle > most_idle; };
  if (std::ranges::none_of(pool_, unwanted)) return;
  finish();
  std::erase_if(pool_, unwanted);
}

long long Backend::pooled_bytes() const {
  long long bytes = 0;
  for (const Pooled& pooled : pool_) bytes += pooled.image->view.desc.byte_size();
  return bytes;
}

const void* Backend::load(const std::string& /*code*/, const std::string& entry_point) const {
  throw Error("{} is a generated kernel, which needs a GPU", entry_point);
}

unsigned char* Backend::enter_stream(StreamHandle /*stream*/, long long /*scratch_bytes*/,
                                     std::span<const std::shared_ptr<Image>> /*images*/) {
  throw Error("the CPU has no streams");
}

}  // namespace tt
