#include "media/video/encoder_choice.hpp"

extern "C" {
#include <libavutil/opt.h>
}

#include <array>

#include "core/pixels/format_table.hpp"

namespace tt::video {
namespace {

/// Players want colour at half resolution, which needs even sides.
AVPixelFormat format_for(const ImageDesc& desc) {
  const bool even = desc.width % 2 == 0 && desc.height % 2 == 0;
  if (desc.format.sample == Sample::u8) return even ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_YUV444P;
  return even ? AV_PIX_FMT_YUV420P10LE : AV_PIX_FMT_YUV444P10LE;
}

bool suits_x264(std::string_view container, const ImageDesc& /*desc*/) { return container != "webm"; }

/// OpenH264 has only 8-bit 4:2:0, from one macroblock up to H.264's level 5.2.
bool suits_openh264(std::string_view container, const ImageDesc& desc) {
  const long long macroblocks = (desc.width + 15LL) / 16 * ((desc.height + 15LL) / 16);
  return container != "webm" && format_for(desc) == AV_PIX_FMT_YUV420P && std::min(desc.width, desc.height) >= 16 &&
         macroblocks <= 36'864;
}

bool suits_vp9(std::string_view container, const ImageDesc& /*desc*/) { return container != "mov"; }

struct Encoding {
  const char* encoder;
  bool (*suits)(std::string_view container, const ImageDesc& desc);
  const char* options;  ///< Close to the original to the eye, and fast enough to record live.
};

/// The best comes first. An FFmpeg that is not under the GPL, such as the wheel's, has no x264.
constexpr std::array encodings{
    // With B-frames, an MP4 gets the wrong length if its frames differ in theirs.
    Encoding{"libx264", suits_x264, "crf=18:preset=veryfast:bf=0"},
    // It has no constant quality, so it gets more bits than it can use, and a narrow range of quantisers.
    Encoding{"libopenh264", suits_openh264, "b=200M:qmin=18:qmax=20:g=250:coder=cabac"},
    Encoding{"libvpx-vp9", suits_vp9, "crf=24:b=0:deadline=realtime:cpu-used=6:row-mt=1"},
};

}  // namespace

Codec choose_encoder(const AVOutputFormat& container, const ImageDesc& desc, const std::string& what) {
  for (const Encoding& encoding : encodings) {
    const AVCodec* const codec = avcodec_find_encoder_by_name(encoding.encoder);
    if (codec == nullptr || !encoding.suits(container.name, desc)) continue;
    Codec encoder(avcodec_alloc_context3(codec));
    check(av_set_options_string(encoder.get(), encoding.options, "=", ":"), what);
    encoder->width = desc.width;
    encoder->height = desc.height;
    encoder->pix_fmt = format_for(desc);
    return encoder;
  }
  throw Error("{}: this FFmpeg has no encoder for {} in that container; .mkv takes the most", what, name_of(desc));
}

bool is_x264(const AVCodecContext& encoder) { return std::string_view(encoder.codec->name) == "libx264"; }

}  // namespace tt::video
