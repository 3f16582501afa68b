#include "media/nvjpeg/coder.hpp"

#include "core/cuda/device.hpp"

namespace tt {

const LateLibrary& nvjpeg() {
  static const LateLibrary library =
      cuda::load_from_toolkit("nvJPEG", fmt::format("libnvjpeg.so.{}", NVJPEG_VER_MAJOR));
  return library;
}

void check_nvjpeg(nvjpegStatus_t status, const char* action) {
  if (status == NVJPEG_STATUS_SUCCESS) return;
  if (cudaGetLastError() == cudaErrorMemoryAllocation || status == NVJPEG_STATUS_ALLOCATOR_FAILURE)
    throw OutOfMemory("there is not enough GPU memory to {}", action);
  throw Error("nvJPEG could not {}: error {}", action, static_cast<int>(status));
}

std::shared_ptr<nvjpegHandle> open_nvjpeg(nvjpegBackend_t backend) try {
  if (!probe_cuda().usable) return nullptr;
  return make_nvjpeg_object(TT_LATE(nvjpeg, nvjpegDestroy), [&](nvjpegHandle_t* handle) {
    // By default it repeats chroma, which is up to 30 levels from libjpeg's result.
    return TT_LATE(nvjpeg, nvjpegCreateEx)(backend, nullptr, nullptr, NVJPEG_FLAGS_UPSAMPLING_WITH_INTERPOLATION,
                                           handle);
  });
} catch (const Error&) {
  return nullptr;
}

bool suits_nvjpeg(const ImageDesc& desc) {
  constexpr int shortest_side = 64;           // Smaller pictures cost libjpeg little.
  constexpr long long most_pixels = 1 << 26;  // This bounds a coder's GPU memory.
  return std::min(desc.width, desc.height) >= shortest_side && desc.pixels() <= most_pixels;
}

void DevicePlanes::resize(const ImageDesc& desc) {
  const std::ptrdiff_t channels = desc.format.channels;
  if (const auto size = static_cast<std::size_t>(channels * desc.pixels()); size > capacity_) {
    memory_ = cuda::allocate_device(size);
    capacity_ = size;
  }
  frame_ = {.desc = desc, .content = new_content_id(), .on_device = true};
  for (std::ptrdiff_t channel = 0; channel < channels; ++channel)
    frame_.planes.at(channel) = {static_cast<unsigned char*>(memory_.get()) + channel * desc.pixels(), 1, desc.width};
}

nvjpegImage_t DevicePlanes::for_nvjpeg() const {
  nvjpegImage_t image{};
  for (int channel = 0; channel < frame_.desc.format.channels; ++channel) {
    image.channel[channel] = frame_.planes.at(channel).first;
    image.pitch[channel] = frame_.desc.width;
  }
  return image;
}

void QuietStream::wait() const {
  cuda::check(cudaEventRecord(idle_.get(), get()), "record an event");
  cuda::check(cudaEventSynchronize(idle_.get()), "finish its work on a JPEG");
}

}  // namespace tt
