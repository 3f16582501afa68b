#include "media/nvjpeg/encoder.hpp"

#include <nvjpeg.h>

#include <algorithm>
#include <atomic>

#include "core/cuda/owners.hpp"
#include "core/cuda/toolkit.hpp"

namespace tt {
namespace {

/// Smaller pictures are left to libjpeg as they cost it little, and larger ones to bound an encoder's GPU memory.
constexpr int shortest_gpu_side = 64;
constexpr long long most_gpu_pixels = 1 << 26;

/// An encoder that has grown beyond this is freed after its image.
constexpr long long most_pooled_pixels = 1 << 23;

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

/// Creates one of nvJPEG's objects with `create(&object)`.
template <class Object>
std::shared_ptr<Object> created(nvjpegStatus_t (*destroy)(Object*), const auto& create) {
  Object* object = nullptr;
  check_nvjpeg(create(&object), "start an encoder");
  return {object, destroy};
}

}  // namespace

struct GpuJpegPool::Library {
  std::shared_ptr<nvjpegHandle> handle = created(TT_LATE(nvjpeg, nvjpegDestroy), TT_LATE(nvjpeg, nvjpegCreateSimple));
};

class GpuJpegPool::Encoder final : public GpuJpeg {
 public:
  explicit Encoder(std::shared_ptr<Library> library) : library_(std::move(library)) {}

  void prepare(const ImageDesc& desc) {
    const std::ptrdiff_t channels = desc.format.channels;
    if (const auto size = static_cast<std::size_t>(channels * desc.pixels()); size > capacity_) {
      memory_ = cuda::allocate_device(size);
      capacity_ = size;
    }
    frame_ = {.desc = desc, .on_device = true};
    for (std::ptrdiff_t channel = 0; channel < channels; ++channel)
      frame_.planes.at(channel) = {static_cast<unsigned char*>(memory_.get()) + channel * desc.pixels(), 1, desc.width};
  }

  const Frame& frame() const override { return frame_; }
  StreamHandle stream() const override { return stream_.get(); }

  std::string encode(int quality) override {
    nvjpegHandle* const handle = library_->handle.get();
    if (!params_) create_state();
    const ImageDesc& desc = frame_.desc;
    const nvjpegChromaSubsampling_t sampling = desc.gray() ? NVJPEG_CSS_GRAY : NVJPEG_CSS_444;
    check_nvjpeg(TT_LATE(nvjpeg, nvjpegEncoderParamsSetQuality)(params_.get(), quality, stream()), "set the quality");
    check_nvjpeg(TT_LATE(nvjpeg, nvjpegEncoderParamsSetSamplingFactors)(params_.get(), sampling, stream()),
                 "set the sampling");
    nvjpegImage_t image{};
    for (int channel = 0; channel < desc.format.channels; ++channel) {
      image.channel[channel] = frame_.planes.at(channel).first;
      image.pitch[channel] = desc.width;
    }
    wait();
    check_nvjpeg(desc.gray() ? TT_LATE(nvjpeg, nvjpegEncodeYUV)(handle, state_.get(), params_.get(), &image, sampling,
                                                                desc.width, desc.height, stream())
                             : TT_LATE(nvjpeg, nvjpegEncodeImage)(handle, state_.get(), params_.get(), &image,
                                                                  NVJPEG_INPUT_RGB, desc.width, desc.height, stream()),
                 "encode a JPEG");
    wait();

    std::size_t length = 0;
    const auto retrieve = [&](char* to) {
      check_nvjpeg(TT_LATE(nvjpeg, nvjpegEncodeRetrieveBitstream)(
                       handle, state_.get(), reinterpret_cast<unsigned char*>(to), &length, stream()),
                   "return a JPEG");
    };
    retrieve(nullptr);
    std::string bytes(length, 0);
    retrieve(bytes.data());
    cuda::check(cudaStreamSynchronize(stream()), "encode a JPEG");
    bytes.resize(length);
    return bytes;
  }

  Frame download() const override {
    const auto bytes = std::make_shared<std::vector<unsigned char>>(frame_.desc.format.channels * frame_.desc.pixels());
    wait();
    cuda::check(cudaMemcpy(bytes->data(), memory_.get(), bytes->size(), cudaMemcpyDeviceToHost), "copy an image");
    Frame copy{.desc = frame_.desc, .planes = frame_.planes, .content = new_content_id(), .owner = bytes};
    for (int channel = 0; channel < copy.desc.format.channels; ++channel)
      copy.planes.at(channel).first = bytes->data() + channel * copy.desc.pixels();
    return copy;
  }

 private:
  void create_state() {
    nvjpegHandle* const handle = library_->handle.get();
    state_ = created(TT_LATE(nvjpeg, nvjpegEncoderStateDestroy),
                     [&](auto* state) { return TT_LATE(nvjpeg, nvjpegEncoderStateCreate)(handle, state, stream()); });
    params_ = created(TT_LATE(nvjpeg, nvjpegEncoderParamsDestroy), [&](auto* params) {
      return TT_LATE(nvjpeg, nvjpegEncoderParamsCreate)(handle, params, stream());
    });
  }

  /// Sleeps until the stream is idle. Waiting for the stream itself would spin, on a core that the decoders need.
  void wait() const {
    cuda::check(cudaEventRecord(idle_.get(), stream()), "record an event");
    cuda::check(cudaEventSynchronize(idle_.get()), "run a filter");
  }

  std::shared_ptr<Library> library_;
  cuda::Stream stream_ = cuda::make_stream();
  cuda::Event idle_ = cuda::make_event(cudaEventBlockingSync | cudaEventDisableTiming);
  cuda::DeviceMemory memory_;
  std::size_t capacity_ = 0;
  Frame frame_;
  std::shared_ptr<nvjpegEncoderState> state_;
  std::shared_ptr<nvjpegEncoderParams> params_;
};

std::shared_ptr<GpuJpeg> GpuJpegPool::acquire(const ImageDesc& desc) try {
  if (std::min(desc.width, desc.height) < shortest_gpu_side || desc.pixels() > most_gpu_pixels) return nullptr;
  if (!std::exchange(tried_, true)) library_ = std::make_shared<Library>();
  if (!library_) return nullptr;

  const auto idle = std::ranges::find(encoders_, 1, &std::shared_ptr<Encoder>::use_count);
  std::atomic_thread_fence(std::memory_order_acquire);  // Another thread may have just dropped it.
  const bool pooled = desc.pixels() <= most_pooled_pixels;
  const bool reused = pooled && idle != encoders_.end();
  std::shared_ptr<Encoder> encoder = reused ? *idle : std::make_shared<Encoder>(library_);
  encoder->prepare(desc);
  if (pooled && !reused) encoders_.push_back(encoder);
  return encoder;
} catch (const Error&) {
  return nullptr;
}

}  // namespace tt
