// A dump of pixels, whose layout the user gives. It may hold one frame after another.
#include "media/codecs/codecs.hpp"

namespace tt {
namespace {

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
  auto* const start = reinterpret_cast<unsigned char*>(const_cast<char*>(choose_frame(reading, layout)));
  const Frame frame = layout.frame(start, reading.options.yuv);
  unpack(frame, reading.allocate(frame.desc.width, frame.desc.height, layout.sample, frame.desc.format.channels));
}

}  // namespace tt
