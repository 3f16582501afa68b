#include "media/video/converter.hpp"

extern "C" {
#include <libavutil/opt.h>
}

namespace tt::video {
namespace {

/// With less, swscale is several levels out.
constexpr int exactly = SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP;

int full_range(const AVFrame& picture) {
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(picture.format));
  const bool yuv = format.nb_components > 2 && (format.flags & AV_PIX_FMT_FLAG_RGB) == 0;
  return picture.color_range == AVCOL_RANGE_JPEG || !yuv || std::string_view(format.name).starts_with("yuvj") ? 1 : 0;
}

}  // namespace

AvFrame describe_picture(int width, int height, AVPixelFormat format) {
  AvFrame picture(av_frame_alloc());
  picture->width = width;
  picture->height = height;
  picture->format = format;
  return picture;
}

void Converter::convert(const AVFrame& from, AVFrame& to) {
  const std::array<int, 10> wanted{from.width, from.height, from.format, from.colorspace, from.color_range,
                                   to.width,   to.height,   to.format,   to.colorspace,   to.color_range};
  if (wanted != made_for_) {
    made_for_ = {};
    *context_.out() = sws_alloc_context();
    for (const auto& [key, value] : {std::pair{"srcw", from.width},
                                     {"srch", from.height},
                                     {"src_format", from.format},
                                     {"dstw", to.width},
                                     {"dsth", to.height},
                                     {"dst_format", to.format},
                                     {"src_range", full_range(from)},
                                     {"dst_range", full_range(to)},
                                     {"sws_flags", exactly},
                                     {"threads", 0}})
      av_opt_set_int(context_.get(), key, value, 0);
    check(sws_init_context(context_.get(), nullptr, nullptr), "cannot convert the video's pixels");
    constexpr int one = 1 << 16;
    const int* const matrix = sws_getCoefficients(from.colorspace);  // The same on both sides, so that none is applied.
    sws_setColorspaceDetails(context_.get(), matrix, full_range(from), matrix, full_range(to), 0, one, one);
    made_for_ = wanted;
  }
  check(sws_scale_frame(context_.get(), &to, &from), "cannot convert the video's pixels");
}

}  // namespace tt::video
