#include "media/codecs/samples.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <vector>

#include "core/frame.hpp"
#include "core/texel.hpp"

namespace tt {
namespace {

static_assert(std::endian::native == std::endian::little, "the codecs swap bytes for a little-endian host");

template <class From, class To>
void read_row(const FileChannel& channel, int y, const ImageView& to, int lane) {
  const char* const row = channel.first + y * channel.y_stride;
  To* const out = to.row<To>(y) + lane;
  const long long stride = channel.x_stride;
  const bool swapped = channel.big_endian;
  for (int x = 0, width = to.desc.width, lanes = to.desc.format.stored_channels(); x < width; ++x) {
    std::array<char, sizeof(From)> bytes;
    std::memcpy(bytes.data(), row + x * stride, sizeof(From));
    if (swapped) std::ranges::reverse(bytes);
    out[x * lanes] = static_cast<To>(std::bit_cast<From>(bytes));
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

void read_channels(std::span<const FileChannel> channels, const ImageView& to) {
  for (int y = 0; y < to.desc.height; ++y) {
    for (int lane = 0; const FileChannel& channel : channels) {
      with_number_type(channel.number, [&]<class T>(T) {
        constexpr bool stored =
            std::is_same_v<T, std::uint8_t> || std::is_same_v<T, std::uint16_t> || std::is_same_v<T, Half>;
        read_row<T, std::conditional_t<stored, T, float>>(channel, y, to, lane++);
      });
    }
  }
  if (to.desc.format.channels == 3) fill_fourth_channel(to);
}

void read_channels(FileChannel first, long long channel_stride, const ImageView& to) {
  std::vector channels(to.desc.format.channels, first);
  for (long long number = 0; FileChannel & channel : channels) channel.first += channel_stride * number++;
  read_channels(channels, to);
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
