#include "media/nvjpeg/encoder.hpp"

#include "media/nvjpeg/coder.hpp"

namespace tt {

class GpuJpegEncoders::Encoder final : public GpuJpeg {
 public:
  explicit Encoder(std::shared_ptr<nvjpegHandle> handle) : handle_(std::move(handle)) {}

  void resize(const ImageDesc& desc) { image_.resize(desc); }
  const Frame& frame() const override { return image_.frame(); }
  StreamHandle stream() const override { return stream_.get(); }

  std::string encode(int quality) override {
    nvjpegHandle* const handle = handle_.get();
    if (!params_) create_state();
    const ImageDesc& desc = frame().desc;
    const nvjpegChromaSubsampling_t sampling = desc.gray() ? NVJPEG_CSS_GRAY : NVJPEG_CSS_444;
    check_nvjpeg(TT_LATE(nvjpeg, nvjpegEncoderParamsSetQuality)(params_.get(), quality, stream()), "set the quality");
    check_nvjpeg(TT_LATE(nvjpeg, nvjpegEncoderParamsSetSamplingFactors)(params_.get(), sampling, stream()),
                 "set the sampling");
    const nvjpegImage_t image = image_.for_nvjpeg();
    stream_.wait();
    check_nvjpeg(desc.gray() ? TT_LATE(nvjpeg, nvjpegEncodeYUV)(handle, state_.get(), params_.get(), &image, sampling,
                                                                desc.width, desc.height, stream())
                             : TT_LATE(nvjpeg, nvjpegEncodeImage)(handle, state_.get(), params_.get(), &image,
                                                                  NVJPEG_INPUT_RGB, desc.width, desc.height, stream()),
                 "encode a JPEG");
    stream_.wait();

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
    Frame copy = frame();
    const auto bytes = std::make_shared<std::vector<unsigned char>>(copy.desc.format.channels * copy.desc.pixels());
    stream_.wait();
    cuda::check(cudaMemcpy(bytes->data(), copy.planes[0].first, bytes->size(), cudaMemcpyDeviceToHost),
                "copy an image");
    copy.on_device = false;
    copy.owner = bytes;
    for (int channel = 0; channel < copy.desc.format.channels; ++channel)
      copy.planes.at(channel).first = bytes->data() + channel * copy.desc.pixels();
    return copy;
  }

 private:
  void create_state() {
    nvjpegHandle* const handle = handle_.get();
    state_ = make_nvjpeg_object(TT_LATE(nvjpeg, nvjpegEncoderStateDestroy), [&](auto* state) {
      return TT_LATE(nvjpeg, nvjpegEncoderStateCreate)(handle, state, stream());
    });
    params_ = make_nvjpeg_object(TT_LATE(nvjpeg, nvjpegEncoderParamsDestroy), [&](auto* params) {
      return TT_LATE(nvjpeg, nvjpegEncoderParamsCreate)(handle, params, stream());
    });
  }

  std::shared_ptr<nvjpegHandle> handle_;
  QuietStream stream_;
  DevicePlanes image_;
  std::shared_ptr<nvjpegEncoderState> state_;
  std::shared_ptr<nvjpegEncoderParams> params_;
};

std::shared_ptr<GpuJpeg> GpuJpegEncoders::acquire(const ImageDesc& desc) try {
  if (!suits_nvjpeg(desc)) return nullptr;
  if (!std::exchange(tried_, true)) handle_ = open_nvjpeg(NVJPEG_BACKEND_DEFAULT);
  if (!handle_) return nullptr;
  std::shared_ptr<Encoder> encoder = take_from(encoders_, desc, handle_);
  encoder->resize(desc);
  return encoder;
} catch (const Error&) {
  return nullptr;
}

}  // namespace tt
