// BMP, TGA and Radiance HDR, through stb_image. It takes a header at its word and makes up what a file lacks, so sizes
// and the file's end are checked here.
#include <stb/stb_image.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "core/handle.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"

namespace tt {
namespace {

/// A run packs up to this many pixels into one, in TGA and in Radiance files.
constexpr double longest_run = 128;

/// A little-endian field, or 0 beyond the end.
template <class T>
T field(std::string_view bytes, std::size_t at) {
  T value = 0;
  bytes.substr(std::min(at, bytes.size())).copy(reinterpret_cast<char*>(&value), sizeof(T));
  return value;
}

struct FrameInput {
  std::string_view rest;
  const char* stbs_buffer = nullptr;  ///< Where the first read goes. Only such reads ask for more than is needed.
  bool starved = false;

  static int read(void* self, char* to, int size) {
    FrameInput& feed = *static_cast<FrameInput*>(self);
    if (feed.stbs_buffer == nullptr) feed.stbs_buffer = to;
    const auto given = static_cast<int>(feed.rest.copy(to, size));
    feed.rest.remove_prefix(given);
    if (given == size || (given > 0 && to == feed.stbs_buffer)) return given;
    feed.starved = true;
    std::fill(to + given, to + size, '\n');  // Zeros would keep its Radiance decoder in a loop.
    return size;
  }

  static void skip(void* self, int size) {
    FrameInput& feed = *static_cast<FrameInput*>(self);
    feed.starved = feed.starved || static_cast<std::size_t>(size) > feed.rest.size();
    feed.rest.remove_prefix(std::min<std::size_t>(size, feed.rest.size()));
  }

  static int at_end(void* /*self*/) { return 0; }
};

constexpr stbi_io_callbacks callbacks{FrameInput::read, FrameInput::skip, FrameInput::at_end};

/// `least_pixel_size` is the fewest bytes that a pixel can take in the file.
template <class T>
void load(Reading& reading, T* (*load_with)(const stbi_io_callbacks*, void*, int*, int*, int*, int),
          double least_pixel_size) {
  int width = 0;
  int height = 0;
  int channels = 0;
  FrameInput header{reading.bytes};
  const bool known = stbi_info_from_callbacks(&callbacks, &header, &width, &height, &channels) != 0;
  if (header.starved) reading.cut_short();
  if (!known)
    throw Error("its header is damaged, or of a kind of {} that stb_image does not read", reading.picture.format);
  const long long rows = std::llabs(height);  // A top-down BMP has a negative height.
  reading.check_claim(width, rows, least_pixel_size * width * static_cast<double>(rows));

  constexpr Number number = sizeof(T) == 1 ? Number::u8 : Number::f32;
  const ImageView view =
      reading.allocate(width, rows, stored_as(number), channels, channels % 2 == 0 ? Alpha::straight : Alpha::none);
  FrameInput whole{reading.bytes};
  const Handle<T*, stbi_image_free> pixels(load_with(&callbacks, &whole, &width, &height, nullptr, channels));
  if (whole.starved) reading.cut_short();
  if (!pixels) throw Error("stb_image cannot read this {}: {}", reading.picture.format, stbi_failure_reason());
  if (width != view.desc.width || height != view.desc.height) reading.damaged("its header gives two sizes");
  const long long pixel_size = channels * size_of(number);
  read_channels({reinterpret_cast<const char*>(pixels.get()), pixel_size, pixel_size * width, number}, sizeof(T), view);
}

}  // namespace

bool looks_like_bmp(std::string_view bytes) {
  constexpr std::array header_sizes{12U, 40U, 52U, 56U, 64U, 108U, 124U};
  return bytes.starts_with("BM") && std::ranges::count(header_sizes, field<std::uint32_t>(bytes, 14)) > 0;
}

void decode_bmp(Reading& reading) {
  const std::string_view info = reading.bytes.substr(14);
  const auto header_size = field<std::uint32_t>(info, 0);
  const auto compression = header_size == 12 ? 0 : field<std::uint32_t>(info, 16);
  if (compression == 1 || compression == 2) {
    throw Error("it is a BMP with RLE compression, which stb_image does not read; save it without, or as PNG");
  }
  load(reading, stbi_load_from_callbacks, field<std::uint16_t>(info, header_size == 12 ? 10 : 14) / 8.0);
  if (header_size == 124 && info.substr(56).starts_with("DEBM")) {  // "MBED", for a profile in the file.
    const auto start = field<std::uint32_t>(info, 112);
    const auto size = field<std::uint32_t>(info, 116);
    if (start > info.size() || size > info.size() - start) reading.cut_short();
    reading.profile = info.substr(start, size);
  }
}

// TGA has no signature, so its header has to make sense.
bool looks_like_tga(std::string_view bytes) {
  constexpr std::array depths{8, 15, 16, 24, 32};
  const int kind = field<std::uint8_t>(bytes, 2) & ~8;
  const int has_palette = field<std::uint8_t>(bytes, 1);
  return bytes.size() >= 18 && kind >= 1 && kind <= 3 && has_palette == (kind == 1 ? 1 : 0) &&
         field<std::uint16_t>(bytes, 12) > 0 && field<std::uint16_t>(bytes, 14) > 0 &&
         std::ranges::count(depths, bytes[16]) > 0 && field<std::uint8_t>(bytes, 17) < 0x40;
}

void decode_tga(Reading& reading) {
  const bool runs = (reading.bytes[2] & 8) != 0;
  load(reading, stbi_load_from_callbacks, reading.bytes[16] / 8.0 / (runs ? longest_run : 1));
  if ((reading.bytes[17] & 0x10) != 0) reading.orientation = 2;  // From right to left, which stb_image ignores.
}

void decode_radiance(Reading& reading) {
  load(reading, stbi_loadf_from_callbacks, 4 / longest_run);
  reading.colour = linear_srgb;
}

}  // namespace tt
