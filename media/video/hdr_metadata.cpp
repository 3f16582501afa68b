#include "media/video/hdr_metadata.hpp"

#include <algorithm>
#include <cmath>

namespace tt::video {
namespace {

template <class Data>
std::optional<Data> find(const AVStream& stream, AVPacketSideDataType in_stream, const AVFrame* picture,
                         AVFrameSideDataType in_picture) {
  std::span<const std::uint8_t> bytes = side_data(stream, in_stream);
  if (const auto* const own =
          bytes.empty() && picture != nullptr ? av_frame_get_side_data(picture, in_picture) : nullptr)
    bytes = {own->data, own->size};
  if (bytes.size() < sizeof(Data)) return std::nullopt;
  return *reinterpret_cast<const Data*>(bytes.data());
}

template <class Data>
std::span<const std::uint8_t> bytes_of(const Data& data) {
  return {reinterpret_cast<const std::uint8_t*>(&data), sizeof(Data)};
}

}  // namespace

HdrMetadata HdrMetadata::of(const AVStream& stream, const AVFrame* picture) {
  return {find<AVMasteringDisplayMetadata>(stream, AV_PKT_DATA_MASTERING_DISPLAY_METADATA, picture,
                                           AV_FRAME_DATA_MASTERING_DISPLAY_METADATA),
          find<AVContentLightMetadata>(stream, AV_PKT_DATA_CONTENT_LIGHT_LEVEL, picture,
                                       AV_FRAME_DATA_CONTENT_LIGHT_LEVEL)};
}

int HdrMetadata::peak_nits() const {
  if (light && light->MaxCLL > 0) return static_cast<int>(std::min(light->MaxCLL, 10000U));
  const bool stated = display && display->has_luminance != 0 && display->max_luminance.den > 0;
  return stated ? static_cast<int>(std::clamp(av_q2d(display->max_luminance), 0.0, 10000.0)) : 0;
}

std::string HdrMetadata::x264_parameters() const {
  std::string text = light ? fmt::format("cll={},{}", light->MaxCLL, light->MaxFALL) : "";
  if (!display || display->has_primaries == 0 || display->has_luminance == 0) return text;
  const auto pair = [](AVRational a, AVRational b, double unit) {
    return fmt::format("({},{})", std::llround(av_q2d(a) * unit), std::llround(av_q2d(b) * unit));
  };
  const auto point = [&](const AVRational* xy) { return pair(xy[0], xy[1], 50000); };
  const auto& primaries = display->display_primaries;
  return fmt::format("mastering-display=G{}B{}R{}WP{}L{}{}{}", point(primaries[1]), point(primaries[2]),
                     point(primaries[0]), point(display->white_point),
                     pair(display->max_luminance, display->min_luminance, 10000), text.empty() ? "" : ":", text);
}

void HdrMetadata::add_to(AVStream& stream) const {
  if (display) add_side_data(stream, AV_PKT_DATA_MASTERING_DISPLAY_METADATA, bytes_of(*display));
  if (light) add_side_data(stream, AV_PKT_DATA_CONTENT_LIGHT_LEVEL, bytes_of(*light));
}

}  // namespace tt::video
