#include "media/video/nvdec.hpp"

#include "core/cuda/driver.hpp"
#include "core/cuda/owners.hpp"
#include "media/video/yuv.hpp"

extern "C" {
#include <libavutil/hwcontext.h>
#include <libavutil/hwcontext_cuda.h>
}

#include <algorithm>
#include <array>
#include <vector>

namespace tt::video {
namespace {

/// Each thread takes a surface, of which there can be 32. A few keep the engine busy while a picture is copied.
constexpr int threads = 3;
constexpr int pictures_held = 3;

/// Those that NVDEC gives as NV12 or P010.
bool is_420(int format) {
  return format == AV_PIX_FMT_YUV420P || format == AV_PIX_FMT_YUVJ420P || format == AV_PIX_FMT_YUV420P10LE;
}

/// The default one need not be it: that for AV1 is dav1d.
const AVCodec* decoder_with_nvdec(AVCodecID id) {
  void* place = nullptr;
  while (const AVCodec* const codec = av_codec_iterate(&place)) {
    if (codec->id != id || codec->wrapper_name != nullptr) continue;
    for (int i = 0; avcodec_get_hw_config(codec, i) != nullptr; ++i) {
      if (avcodec_get_hw_config(codec, i)->device_type == AV_HWDEVICE_TYPE_CUDA) return codec;
    }
  }
  return nullptr;
}

/// FFmpeg asks again, without CUDA in the list, if that choice fails.
AVPixelFormat choose_format(AVCodecContext* codec, const AVPixelFormat* formats) {
  const bool suits = is_420(codec->sw_pix_fmt) && codec->width % 2 == 0 && codec->height % 2 == 0;
  for (; *formats != AV_PIX_FMT_NONE; ++formats) {
    if (*formats == AV_PIX_FMT_CUDA ? suits : (av_pix_fmt_desc_get(*formats)->flags & AV_PIX_FMT_FLAG_HWACCEL) == 0)
      break;
  }
  return *formats;
}

class Engine final : public Nvdec {
 public:
  explicit Engine(const AVCodec* codec) : codec_(codec) {
    if (!device_) throw Error("FFmpeg was built without CUDA");
    auto& cuda = *static_cast<AVCUDADeviceContext*>(reinterpret_cast<AVHWDeviceContext*>(device_->data)->hwctx);
    cuda.cuda_ctx = cuda::enter_context();
    cuda.stream = stream_.get();
    check(av_hwdevice_ctx_init(device_.get()), "FFmpeg cannot use CUDA");
  }

  Codec make_decoder() const override {
    Codec decoder(avcodec_alloc_context3(codec_));
    decoder->hw_device_ctx = av_buffer_ref(device_.get());
    decoder->get_format = choose_format;
    decoder->thread_count = threads;
    decoder->extra_hw_frames = pictures_held;
    return decoder;
  }

  Frame keep(const AVFrame& picture, std::optional<YuvMatrix> matrix) override {
    const bool deep = reinterpret_cast<AVHWFramesContext*>(picture.hw_frames_ctx->data)->sw_format != AV_PIX_FMT_NV12;
    const std::ptrdiff_t size = deep ? 2 : 1;
    const int width = picture.width - static_cast<int>(picture.crop_left);
    const int height = picture.height - static_cast<int>(picture.crop_top);
    const std::ptrdiff_t pitch = width * size;
    const auto block = free_block(pitch * height * 3 / 2);
    auto* const luma = static_cast<unsigned char*>(block->get());
    unsigned char* const chroma = luma + pitch * height;
    for (int plane = 0; unsigned char* const to : {luma, chroma}) {
      const std::size_t skipped = (picture.crop_top >> plane) * picture.linesize[plane] + picture.crop_left * size;
      cuda::check(cudaMemcpy2DAsync(to, pitch, picture.data[plane] + skipped, picture.linesize[plane], pitch,
                                    height >> plane, cudaMemcpyDeviceToDevice, stream_.get()),
                  "copy a decoded picture");
      ++plane;
    }
    cuda::check(cudaStreamSynchronize(stream_.get()), "decode a picture");
    return {.desc = {width, height, {deep ? Sample::u16 : Sample::u8, 3}},
            .planes = {{{luma, size, pitch}, {chroma, 2 * size, pitch}, {chroma + size, 2 * size, pitch}}},
            .owner = block,
            .on_device = true,
            .yuv = yuv_of(picture, deep ? AV_PIX_FMT_P010LE : AV_PIX_FMT_NV12, matrix)};
  }

 private:
  std::shared_ptr<cuda::DeviceMemory> free_block(std::size_t bytes) {
    if (std::exchange(block_size_, bytes) != bytes) blocks_.clear();
    const auto found = std::ranges::find_if(blocks_, [](const auto& block) { return block.use_count() == 1; });
    if (found != blocks_.end()) return *found;
    return blocks_.emplace_back(std::make_shared<cuda::DeviceMemory>(cuda::allocate_device(bytes)));
  }

  const AVCodec* codec_;
  cuda::Stream stream_ = cuda::make_stream();
  std::unique_ptr<AVBufferRef, Freer<av_buffer_unref>> device_{av_hwdevice_ctx_alloc(AV_HWDEVICE_TYPE_CUDA)};
  std::vector<std::shared_ptr<cuda::DeviceMemory>> blocks_;
  std::size_t block_size_ = 0;
};

}  // namespace

std::unique_ptr<Nvdec> Nvdec::for_stream(const AVCodecParameters& parameters) try {
  const AVCodec* const codec = is_420(parameters.format) ? decoder_with_nvdec(parameters.codec_id) : nullptr;
  return codec != nullptr ? std::make_unique<Engine>(codec) : nullptr;
} catch (const Error&) {
  return nullptr;
}

}  // namespace tt::video
