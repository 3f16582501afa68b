#include "media/codecs/samples.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <vector>

#include "core/pixels/texel.hpp"

namespace tt {
namespace {

static_assert(std::endian::native == std::endian::little, "the codecs swap bytes for a little-endian host");

template <int Size>
void read_row(const FileChannel& channel, int y, int width, Plane to) {
  const char* const row = channel.first + y * channel.y_stride;
  unsigned char* const out = to.at(0, y);
  const long long stride = channel.x_stride;
  const bool swapped = channel.big_endian;
  for (int x = 0; x < width; ++x) {
    std::array<char, Size> bytes;
    std::memcpy(bytes.data(), row + x * stride, Size);
    if (swapped) std::ranges::reverse(bytes);
    std::memcpy(out + x * to.x_stride, bytes.data(), Size);
  }
}

void copy_channels(std::span<const FileChannel> channels, const Frame& to) {
  for (int y = 0; y < to.desc.height; ++y) {
    for (int lane = 0; const FileChannel& channel : channels) {
      with_number_type(channel.number,
                       [&](auto sample) { read_row<sizeof(sample)>(channel, y, to.desc.width, to.planes.at(lane++)); });
    }
  }
}

void pad_three_channels(const Frame& frame) {
  if (frame.desc.format.channels == 3 && !frame.converts()) fill_fourth_channel(frame.view());
}

/// Some of a picture's channels in a file, which are read together.
struct FileBlock {
  long long offset;
  FileChannel first;
  long long channel_stride;
  Frame to;
};

/// Halves a block along its longest stride until it is small and dense enough to be read in one piece.
void read_block(const ByteSource& file, const FileBlock& block, std::string& buffer) {
  constexpr long long most_bytes = 1 << 22;
  constexpr long long widest_gap = 1 << 12;  // Reading that much costs about as much as one more call.
  const ImageDesc& desc = block.to.desc;
  const std::array<long long, 3> counts{desc.width, desc.height, desc.format.channels};
  const std::array strides{block.first.x_stride, block.first.y_stride, block.channel_stride};
  const auto span_without = [&](int skipped) {
    long long bytes = size_of(block.first.number);
    for (int i = 0; i < 3; ++i) bytes += i == skipped ? 0 : (counts.at(i) - 1) * strides.at(i);
    return bytes;
  };
  const int axis = std::ranges::max({0, 1, 2}, {}, [&](int i) { return counts.at(i) > 1 ? strides.at(i) : -1; });
  const bool sparse = strides.at(axis) - span_without(axis) > widest_gap;
  if (counts.at(axis) == 1 || (span_without(-1) <= most_bytes && !sparse)) {
    buffer.resize(span_without(-1));
    file.read(block.offset, buffer);
    std::vector channels(desc.format.channels, block.first);
    for (long long i = 0; FileChannel & channel : channels) channel.first = &buffer[block.channel_stride * i++];
    copy_channels(channels, block.to);
    return;
  }
  const auto half = static_cast<int>(counts.at(axis) / 2);
  for (const auto& [start, count] : {std::pair{0, half}, {half, static_cast<int>(counts.at(axis)) - half}}) {
    FileBlock part = block;
    part.offset += start * strides.at(axis);
    if (axis == 0) part.to = block.to.part(start, 0, count, desc.height);
    if (axis == 1) part.to = block.to.part(0, start, desc.width, count);
    if (axis == 2) {
      std::ranges::copy(std::span(block.to.planes).subspan(start), part.to.planes.begin());
      part.to.desc.format.channels = count;
    }
    read_block(file, part, buffer);
  }
}

template <class T>
bool stretch(const ImageView& view, unsigned most) {
  constexpr unsigned top = std::numeric_limits<T>::max();
  const int lanes = view.desc.format.stored_channels();
  for (int y = 0; y < view.desc.height && most != top; ++y) {
    for (int x = 0; x < view.desc.width; ++x) {
      for (T& sample : std::span(view.row<T>(y) + x * lanes, view.desc.format.channels)) {
        if (sample > most) return false;
        sample = static_cast<T>((sample * top + most / 2) / most);
      }
    }
  }
  return true;
}

}  // namespace

void read_channels(std::span<const FileChannel> channels, const Frame& to) {
  copy_channels(channels, to);
  pad_three_channels(to);
}

void read_channels(FileChannel first, long long channel_stride, const Frame& to) {
  std::vector channels(to.desc.format.channels, first);
  for (long long number = 0; FileChannel & channel : channels) channel.first += channel_stride * number++;
  read_channels(channels, to);
}

void read_channels(const ByteSource& file, long long offset, FileChannel first, long long channel_stride,
                   const Frame& to) {
  std::string buffer;
  read_block(file, {offset, first, channel_stride, to}, buffer);
  pad_three_channels(to);
}

bool stretch_samples(const ImageView& view, unsigned most) {
  return view.desc.format.sample == Sample::u8 ? stretch<std::uint8_t>(view, most) : stretch<std::uint16_t>(view, most);
}

void inks_to_rgb(const ImageView& view) {
  with_sample_type(view.desc.format.sample, [&]<class T>(T) {
    for (int y = 0; y < view.desc.height; ++y) {
      for (Texel<T, 4>& texel : std::span(view.row<Texel<T, 4>>(y), view.desc.width)) {
        const Rgba inks = decode(texel, Lanes::four);
        texel = encode<Texel<T, 4>>(scale_rgb(inks, inks.a), Lanes::rgb);
      }
    }
  });
}

void append_packed(std::string& bytes, const ImageView& from, bool bottom_up) {
  const std::ptrdiff_t sample = size_of(from.desc.format.sample);
  const std::ptrdiff_t pixel = sample * from.desc.format.channels;
  const std::size_t start = bytes.size();
  bytes.resize(start + from.desc.pixels() * pixel);
  Frame packed{.desc = from.desc};
  for (int channel = 0; channel < from.desc.format.channels; ++channel) {
    packed.planes.at(channel) = {reinterpret_cast<unsigned char*>(&bytes[start]) + channel * sample, pixel,
                                 pixel * from.desc.width};
  }
  pack(from, bottom_up ? packed.flipped_y() : packed);
}

}  // namespace tt
