#include "kernels/backend.hpp"

#include <algorithm>
#include <atomic>

#include "core/error.hpp"
#include "kernels/launch.hpp"
#include "kernels/pass.hpp"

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

void Backend::trim(int patience) {
  for (Pooled& pooled : pool_) pooled.idle = pooled.image.use_count() == 1 ? pooled.idle + 1 : 0;
  const auto unwanted = [&](const Pooled& pooled) { return pooled.idle > patience; };
  if (std::ranges::none_of(pool_, unwanted)) return;
  finish();
  std::erase_if(pool_, unwanted);
}

long long Backend::pooled_bytes() const {
  long long bytes = 0;
  for (const Pooled& pooled : pool_) bytes += pooled.image->view.desc.byte_size();
  return bytes;
}

// An image parameter that has alpha is a second frame, and is weighted like the first.
Reader Launch::reader(std::size_t input) const {
  const ImageView& view = images[pass->inputs.at(input)];
  const bool weighted = pass->premultiply && view.desc.alpha != Alpha::none && view.desc.alpha != Alpha::premultiplied;
  return {view, view.desc.lanes(), pass->border, weighted};
}

void Backend::run(const Pass& pass, std::span<const ImageView> images, const std::stop_token& stop) {
  const ImageView& output = images[pass.output];
  Launch launch{.gather = &pass.gather,
                .in = {},
                .out = {.view = output,
                        .lanes = output.desc.lanes(),
                        .first_lanes = pass.first_lanes,
                        .step_count = static_cast<int>(pass.steps.size())},
                .backend = this,
                .stop = stop,
                .cost = pass.cost,
                .pass = &pass,
                .images = images};
  for (std::size_t i = 0; i < std::min<std::size_t>(pass.inputs.size(), Readers::capacity); ++i)
    launch.in.readers[i] = launch.reader(i);
  std::ranges::transform(pass.step_inputs, launch.out.inputs,
                         [&](int image) { return Reader{images[image], images[image].desc.lanes(), pass.border}; });
  std::ranges::copy(pass.steps, launch.out.steps);

  const auto table = tuned_kernels();
  const auto row = std::ranges::find_if(
      table, [&](const TunedKernel& kernel) { return (tuned_ || kernel.required) && kernel.covers(launch); });
  if (row != table.end()) {
    row->run(launch);
  } else {
    run_untuned(launch);
  }
  if (stop.stop_requested()) throw Cancelled{};
}

}  // namespace tt
