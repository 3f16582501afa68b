// A dump of pixels, whose layout the user gives. It may hold one frame after another.
#include <algorithm>

#include "core/texel.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"

namespace tt {
namespace {

/// A chroma sample serves all the pixels that it covers, as in OpenCV.
template <class T>
void convert_yuv(std::span<const FileChannel> planes, int chroma_rows, YuvMatrix matrix, const ImageView& to) {
  matrix.bits = sizeof(T) == 1 ? 8 : 10;
  const auto code = [&](const FileChannel& plane, int x, int y) {
    T stored = 0;
    std::memcpy(&stored, plane.first + y * plane.y_stride + x * plane.x_stride, sizeof(T));
    return static_cast<float>(stored) / (sizeof(T) == 1 ? 1 : 64);  // P010 keeps its ten bits at the top.
  };
  for (int y = 0; y < to.desc.height; ++y) {
    const int chroma_y = chroma_rows == to.desc.height ? y : y / 2;
    for (int x = 0; x < to.desc.width; ++x) {
      const Rgba colour =
          matrix.to_rgb(code(planes[0], x, y), code(planes[1], x / 2, chroma_y), code(planes[2], x / 2, chroma_y));
      to.row<Texel<T, 4>>(y)[x] = encode<Texel<T, 4>>(colour, Lanes::rgb);
    }
  }
}

/// The chosen frame's first byte.
const char* choose_frame(Reading& reading, const RawLayout& layout) {
  const long long spare = std::ssize(reading.bytes) - layout.offset - layout.frame_size();
  if (spare < 0) {
    throw Error("{} needs {} bytes, and the file has {}", layout.text(), layout.offset + layout.frame_size(),
                reading.bytes.size());
  }
  const long long stride = layout.frame_stride();
  const long long frames = 1 + spare / stride;
  if (const long long unused = std::ssize(reading.bytes) - layout.offset - frames * stride; unused > 0) {
    reading.picture.notes.push_back(fmt::format("{} leaves the file's last {} bytes unread", layout.text(), unused));
  }
  return &reading.bytes[layout.offset + reading.choose_numbered(frames, "frame") * stride];
}

}  // namespace

void decode_raw(Reading& reading, const RawLayout& layout) {
  const char* const frame = choose_frame(reading, layout);
  std::vector<RawLayout::Channel> places = layout.channels();
  if (layout.only_plane != 0) places = {places.at(std::string_view("yuv").find(layout.only_plane))};
  std::vector<FileChannel> channels(places.size());
  std::ranges::transform(places, channels.begin(), [&](const RawLayout::Channel& place) {
    return FileChannel{frame + place.start, place.x_stride, place.y_stride, as_number(layout.sample)};
  });

  const ImageView view =
      reading.allocate(places[0].size.width, places[0].size.height, layout.sample, static_cast<int>(places.size()));
  if (!layout.is_yuv() || layout.only_plane != 0) {
    read_channels(channels, view);
  } else if (layout.sample == Sample::u8) {
    convert_yuv<std::uint8_t>(channels, places[1].size.height, reading.options.yuv, view);
  } else {
    convert_yuv<std::uint16_t>(channels, places[1].size.height, reading.options.yuv, view);
  }
}

}  // namespace tt
