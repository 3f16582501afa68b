// A dump of pixels, whose layout the user gives. It may hold one frame after another.
#include "media/codecs/codecs.hpp"

namespace tt {

PartDecoder open_raw(Reading& reading) {
  const RawLayout layout = reading.options.raw.value_or(RawLayout{});
  const long long size = reading.file.size();
  const long long spare = size - layout.offset - layout.frame_size();
  if (spare < 0)
    throw Error("{} needs {} bytes, and the file has {}", layout.text(), layout.offset + layout.frame_size(), size);
  const long long frames = 1 + spare / layout.frame_stride();
  if (const long long unused = size - layout.offset - frames * layout.frame_stride(); unused > 0)
    reading.picture.notes.push_back(fmt::format("{} leaves the file's last {} bytes unread", layout.text(), unused));
  reading.picture.parts = Parts::numbered(frames, "frame");
  reading.picture.parts.in_time = true;
  if (layout.channels().size() == 4 && !reading.options.alpha)
    reading.picture.bare_four_channels = as_number(layout.sample);
  return [layout](Reading& part, long long number) {
    if (part.admit) part.admit(layout.frame_size());
    std::string bytes = part.file.read(layout.offset + number * layout.frame_stride(), layout.frame_size());
    const Frame frame = layout.frame(reinterpret_cast<unsigned char*>(bytes.data()), part.options.yuv);
    unpack(frame, part.allocate(frame.desc.width, frame.desc.height, layout.sample, frame.desc.format.channels));
  };
}

}  // namespace tt
