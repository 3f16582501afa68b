// What nvJPEG's encoders and decoders have in common. nvJPEG is loaded on first use.
#pragma once

#include <nvjpeg.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

#include "core/cuda/owners.hpp"
#include "core/cuda/toolkit.hpp"
#include "core/pixels/frame.hpp"

namespace tt {

const LateLibrary& nvjpeg();

/// Throws `OutOfMemory` or an `Error` unless `status` is a success.
void check_nvjpeg(nvjpegStatus_t status, const char* action);

/// Creates one of nvJPEG's objects with `create(&object)`.
template <class Object>
std::shared_ptr<Object> make_nvjpeg_object(nvjpegStatus_t (*destroy)(Object*), const auto& create) {
  Object* object = nullptr;
  check_nvjpeg(create(&object), "start");
  return {object, destroy};
}

/// Returns null if there is no usable GPU, no nvJPEG, or no such back end on this GPU.
std::shared_ptr<nvjpegHandle> open_nvjpeg(nvjpegBackend_t backend);

/// Whether an image's size makes nvJPEG the better choice than libjpeg.
bool suits_nvjpeg(const ImageDesc& desc);

/// A planar `u8` image in device memory.
class DevicePlanes {
 public:
  /// Reallocates only if the image grows.
  void resize(const ImageDesc& desc);

  const Frame& frame() const { return frame_; }
  nvjpegImage_t for_nvjpeg() const;

 private:
  cuda::DeviceMemory memory_;
  std::size_t capacity_ = 0;
  Frame frame_;
};

/// A stream that a thread can wait for asleep. Waiting for a plain one spins, on a core that other files need.
class QuietStream {
 public:
  cudaStream_t get() const { return stream_.get(); }
  void wait() const;

 private:
  cuda::Stream stream_ = cuda::make_stream();
  cuda::Event idle_ = cuda::make_event(cudaEventBlockingSync | cudaEventDisableTiming);
};

/// Returns an object from `pool` that nothing else holds, or adds a new one. One for a large image is not kept.
template <class Object>
std::shared_ptr<Object> take_from(std::vector<std::shared_ptr<Object>>& pool, const ImageDesc& desc,
                                  const auto&... arguments) {
  constexpr long long most_pooled_pixels = 1 << 23;
  if (desc.pixels() > most_pooled_pixels) return std::make_shared<Object>(arguments...);
  const auto idle = std::ranges::find(pool, 1, &std::shared_ptr<Object>::use_count);
  std::atomic_thread_fence(std::memory_order_acquire);  // Another thread may have just dropped it.
  return idle != pool.end() ? *idle : pool.emplace_back(std::make_shared<Object>(arguments...));
}

}  // namespace tt
