// A dump of pixels, whose layout the user gives. It may hold one frame after another.
#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"

namespace tt {
namespace {

/// `rows` is the dump as grey.
void read_mosaic(Reading& reading, const Frame& rows, const Mosaic& mosaic) {
  const ImageView to = reading.allocate(mosaic.width, rows.desc.height, mosaic.bits == 8 ? Sample::u8 : Sample::u16, 1);
  if (!mosaic.packed) unpack(rows, to);
  const int low_bits = mosaic.bits - 8;
  for (int y = 0; mosaic.packed && y < to.desc.height; ++y) {
    for (int x = 0, group = 8 / low_bits; x < mosaic.width; ++x) {
      const unsigned char* const bytes = rows.planes[0].at(x / group * (group + 1), y);
      to.row<std::uint16_t>(y)[x] =
          bytes[x % group] << low_bits | (bytes[group] >> x % group * low_bits & ((1 << low_bits) - 1));
    }
  }
  if (!stretch_samples(to, (1U << mosaic.bits) - 1))
    throw Error("a sample has more than {} bits; if they are the high ones of a word, give 16", mosaic.bits);
}

}  // namespace

PartDecoder open_raw(Reading& reading) {
  const RawLayout layout = reading.options.raw.value_or(RawLayout{});
  const long long size = reading.file.size();
  const long long spare = size - layout.offset - layout.frame_size();
  if (spare < 0)
    throw Error("{} needs {} bytes, and the file has {}", layout.text(), layout.offset + layout.frame_size(), size);
  const long long frames = 1 + spare / layout.frame_stride();
  if (const long long unused = size - layout.offset - frames * layout.frame_stride(); unused > 0)
    reading.picture.notes.push_back(fmt::format("{} leaves the file's last {} bytes unread", layout.text(), unused));
  reading.colour = plain_data;
  reading.picture.parts = Parts::numbered(frames, "frame");
  reading.picture.parts.in_time = true;
  if (layout.channels().size() == 4 && !reading.options.alpha)
    reading.picture.bare_four_channels = as_number(layout.sample);
  return [layout](Reading& part, long long number) {
    if (part.memory.admit) part.memory.admit(layout.frame_size());
    std::string bytes = part.file.read(layout.offset + number * layout.frame_stride(), layout.frame_size());
    const Frame frame = layout.frame(reinterpret_cast<unsigned char*>(bytes.data()), part.options.yuv.value_or(bt601));
    if (part.options.mosaic) {
      read_mosaic(part, frame, *part.options.mosaic);
    } else {
      unpack(frame, part.allocate(frame.desc.width, frame.desc.height, layout.sample, frame.desc.format.channels));
    }
  };
}

}  // namespace tt
