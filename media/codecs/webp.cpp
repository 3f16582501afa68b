#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cstring>

#include "core/handle.hpp"
#include "media/codecs/codecs.hpp"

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

/// A frame of an animation is drawn over the ones before it.
void read_frame(const Reading& reading, long long number, const ImageView& to) {
  const WebPData data = data_of(reading.bytes);
  const Handle<WebPAnimDecoder*, WebPAnimDecoderDelete> decoder(WebPAnimDecoderNew(&data, nullptr));
  std::uint8_t* canvas = nullptr;
  int time = 0;
  for (long long frame = 0; frame <= number; ++frame) {
    if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &canvas, &time) == 0)
      reading.damaged(fmt::format("frame {} cannot be decoded", frame));
  }
  std::copy_n(canvas, to.desc.byte_size(), to.data);
}

std::string with_profile(std::string_view bytes, std::string_view profile) {
  const WebPData image = data_of(bytes);
  const WebPData profile_data = data_of(profile);
  const Handle<WebPMux*, WebPMuxDelete> mux(WebPMuxCreate(&image, 0));
  WebPData whole{};
  const Handle<WebPData*, WebPDataClear> owner(&whole);
  if (WebPMuxSetChunk(mux.get(), "ICCP", &profile_data, 0) != WEBP_MUX_OK ||
      WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK) {
    throw Error("libwebp could not add the colour profile");
  }
  return {reinterpret_cast<const char*>(whole.bytes), whole.size};
}

}  // namespace

void decode_webp(Reading& reading) {
  const WebPData data = data_of(reading.bytes);
  std::uint32_t riff_size = 0;
  std::memcpy(&riff_size, &reading.bytes[4], sizeof(riff_size));
  if (riff_size > reading.bytes.size() - 8) reading.cut_short();
  const Handle<WebPDemuxer*, WebPDemuxDelete> file(WebPDemux(&data));
  WebPBitstreamFeatures features;
  if (!file || WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK)
    reading.damaged("its chunks do not fit together");

  const long long frame = reading.choose_numbered(WebPDemuxGetI(file.get(), WEBP_FF_FRAME_COUNT), "frame");
  const bool alpha = features.has_alpha != 0 || features.has_animation != 0;
  const ImageView view = reading.allocate(features.width, features.height, Sample::u8, alpha ? 4 : 3,
                                          alpha ? Alpha::straight : Alpha::none);
  if (features.has_animation != 0) {
    read_frame(reading, frame, view);
  } else if (WebPDecodeRGBAInto(data.bytes, data.size, view.data, view.desc.byte_size(),
                                static_cast<int>(view.pitch)) == nullptr) {
    reading.damaged("its pixels cannot be decoded");
  }
  reading.profile = chunk(file.get(), "ICCP");
  reading.orientation = orientation_in_exif(chunk(file.get(), "EXIF")).value_or(1);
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
  return writing.profile.empty() ? std::string(bytes) : with_profile(bytes, writing.profile);
}

}  // namespace tt
