#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cstring>

#include "core/handle.hpp"
#include "media/codecs/codecs.hpp"
#include "media/metadata/exif.hpp"

namespace tt {
namespace {

WebPData data_of(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(std::data(bytes)), bytes.size()};
}

std::string_view chunk(const WebPDemuxer* file, const char* name) {
  WebPChunkIterator found;
  if (WebPDemuxGetChunk(file, name, 1, &found) == 0) return {};
  const std::string_view bytes(reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size);
  WebPDemuxReleaseChunkIterator(&found);
  return bytes;
}

/// Each frame is drawn over the ones before it, so going back starts again from the first.
class Animation {
 public:
  void read(Reading& reading, long long number, const ImageView& to) {
    const WebPData data = data_of(reading.bytes);
    if (number < next_ || !decoder_) {
      *decoder_.out() = WebPAnimDecoderNew(&data, nullptr);
      next_ = 0;
    }
    std::uint8_t* canvas = nullptr;
    int end = 0;
    for (; next_ <= number; ++next_) {
      if (!decoder_ || WebPAnimDecoderGetNext(decoder_.get(), &canvas, &end) == 0) {
        decoder_.reset();
        reading.damaged(fmt::format("frame {} cannot be decoded", next_));
      }
    }
    std::copy_n(canvas, to.desc.byte_size(), to.data);
  }

 private:
  Handle<WebPAnimDecoder*, WebPAnimDecoderDelete> decoder_;
  long long next_ = 0;
};

/// Browsers take a frame of no length for a tenth of a second.
std::vector<double> durations_in(const WebPDemuxer* file) {
  std::vector<double> durations;
  WebPIterator frame;
  for (int more = WebPDemuxGetFrame(file, 1, &frame); more != 0; more = WebPDemuxNextFrame(&frame))
    durations.push_back(frame.duration > 0 ? frame.duration / 1000.0 : 0.1);
  WebPDemuxReleaseIterator(&frame);
  return durations;
}

using Mux = Handle<WebPMux*, WebPMuxDelete>;

void add_chunks(const Mux& mux, const Writing& writing) {
  const std::string block = exif::block_of(writing.metadata);
  for (const auto& [name, bytes] :
       {std::pair{"ICCP", writing.profile}, {"EXIF", block}, {"XMP ", writing.metadata.xmp}}) {
    const WebPData data = data_of(bytes);
    if (!bytes.empty() && WebPMuxSetChunk(mux.get(), name, &data, 1) != WEBP_MUX_OK)
      throw Error("libwebp could not add {}", name);
  }
}

std::string assembled(const Mux& mux) {
  WebPData whole{};
  const Handle<WebPData*, WebPDataClear> owner(&whole);
  if (WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK) throw Error("libwebp could not put the file together");
  return {reinterpret_cast<const char*>(whole.bytes), whole.size};
}

/// Every frame is stored whole. libwebp's own encoder of animations would merge equal ones.
class AnimationEncoder final : public SeriesEncoder {
 public:
  explicit AnimationEncoder(ByteSink& file) : file_(file) {}

  void add(const Writing& writing) override {
    const std::string bytes = encode_webp({.view = writing.view});
    const WebPMuxFrameInfo frame{.bitstream = data_of(bytes),
                                 .duration = static_cast<int>(std::lround(1000 * writing.duration)),
                                 .id = WEBP_CHUNK_ANMF,
                                 .dispose_method = WEBP_MUX_DISPOSE_NONE,
                                 .blend_method = WEBP_MUX_NO_BLEND};
    if (WebPMuxPushFrame(mux_.get(), &frame, 1) != WEBP_MUX_OK) throw Error("libwebp could not add a frame");
    add_chunks(mux_, writing);
  }

  void finish() override {
    const WebPMuxAnimParams looping{};
    WebPMuxSetAnimationParams(mux_.get(), &looping);
    file_.append(assembled(mux_));
  }

 private:
  ByteSink& file_;
  Mux mux_{WebPMuxNew()};
};

}  // namespace

bool is_animated_webp(std::string_view start) {
  return start.size() > 20 && start.substr(8, 8) == "WEBPVP8X" && (start[20] & ANIMATION_FLAG) != 0;
}

PartDecoder open_webp(Reading& reading) {
  reading.load();
  const WebPData data = data_of(reading.bytes);
  std::uint32_t riff_size = 0;
  std::memcpy(&riff_size, &reading.bytes[4], sizeof(riff_size));
  if (riff_size > reading.bytes.size() - 8) reading.cut_short();
  const Handle<WebPDemuxer*, WebPDemuxDelete> file(WebPDemux(&data));
  WebPBitstreamFeatures features;
  if (!file || WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK)
    reading.damaged("its chunks do not fit together");
  reading.profile = chunk(file.get(), "ICCP");
  exif::read_block(reading, chunk(file.get(), "EXIF"));
  reading.picture.metadata.xmp = chunk(file.get(), "XMP ");

  Parts& parts = reading.picture.parts = Parts::numbered(WebPDemuxGetI(file.get(), WEBP_FF_FRAME_COUNT), "frame");
  parts.in_time = true;
  if (features.has_animation != 0) parts.durations = durations_in(file.get());
  return [data, features, animation = std::make_shared<Animation>()](Reading& part, long long frame) {
    const bool alpha = features.has_alpha != 0 || features.has_animation != 0;
    const ImageView view = part.allocate(features.width, features.height, Sample::u8, alpha ? 4 : 3,
                                         alpha ? Alpha::straight : Alpha::none);
    if (features.has_animation != 0) {
      animation->read(part, frame, view);
    } else if (WebPDecodeRGBAInto(data.bytes, data.size, view.data, view.desc.byte_size(),
                                  static_cast<int>(view.pitch)) == nullptr) {
      part.damaged("its pixels cannot be decoded");
    }
  };
}

std::unique_ptr<SeriesEncoder> encode_webp_animation(ByteSink& file, const std::vector<long long>& /*shape*/) {
  return std::make_unique<AnimationEncoder>(file);
}

std::string encode_webp(const Writing& writing) {
  constexpr int effort = 2;  // Of 9.
  const ImageView& view = writing.view;
  if (std::max(view.desc.width, view.desc.height) > WEBP_MAX_DIMENSION) {
    throw Error("WebP holds at most {} pixels on a side, not {}x{}", WEBP_MAX_DIMENSION, view.desc.width,
                view.desc.height);
  }
  WebPConfig config;
  WebPPicture picture;
  if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, effort) == 0 || WebPPictureInit(&picture) == 0)
    throw Error("libwebp is not the version that texeltap was built with");
  config.exact = 1;  // Colour is kept under transparent pixels too.

  WebPMemoryWriter writer;
  WebPMemoryWriterInit(&writer);
  const Handle<WebPMemoryWriter*, WebPMemoryWriterClear> writer_owner(&writer);
  const Handle<WebPPicture*, WebPPictureFree> picture_owner(&picture);
  picture.use_argb = 1;
  picture.width = view.desc.width;
  picture.height = view.desc.height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &writer;
  if (WebPPictureImportRGBA(&picture, view.data, static_cast<int>(view.pitch)) == 0 ||
      WebPEncode(&config, &picture) == 0)
    throw Error("libwebp could not encode the picture (error {})", static_cast<int>(picture.error_code));
  const std::string_view bytes(reinterpret_cast<const char*>(writer.mem), writer.size);
  const WebPData image = data_of(bytes);
  const Mux mux(WebPMuxCreate(&image, 0));
  add_chunks(mux, writing);
  return assembled(mux);
}

}  // namespace tt
