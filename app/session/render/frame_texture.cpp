#include "app/session/render/frame_texture.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace tt {
namespace {

/// A larger buffer is not worth keeping for the next upload.
constexpr long long largest_kept_staging = 1 << 28;

constexpr int largest_step = 16;

}  // namespace

Shown FrameTexture::upload(const Frame& frame) {
  if (frame.on_device) {
    fit(texture_, frame.desc).awaited = frame;
    return shown(*texture_);
  }
  for (int step = divide_up(std::max(frame.desc.width, frame.desc.height), largest_texture_side());; ++step) {
    const Frame thinned = frame.thinned(step);
    try {
      fit(texture_, thinned.desc);
      fit(staging_, thinned.desc).write(thinned);
      texture_->copy_from(*staging_);
    } catch (const OutOfMemory&) {
      texture_.reset();
      staging_.reset();
      if (step >= largest_step) throw;
      continue;
    }
    if (thinned.desc.byte_size() > largest_kept_staging) staging_.reset();
    unreduced_ = step > 1 ? unpacked(frame) : Frame{};
    return {texture_.get(), frame.desc, step, step > 1 ? &unreduced_ : nullptr};
  }
}

}  // namespace tt
