#include <png.h>

#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "core/error.hpp"
#include "core/format_table.hpp"
#include "core/texel.hpp"
#include "media/codecs.hpp"

namespace tt {
namespace {

static_assert(std::endian::native == std::endian::little, "the codecs swap bytes for a little-endian host");

constexpr std::string_view preset_keyword = "texeltap-preset";

/// Deflate cannot shrink data by more than this.
constexpr long long best_compression = 1032;

// Exceptions cross libpng's frames as its own longjmp would: it holds nothing there that needs freeing.
[[noreturn]] void on_read_error(png_structp /*png*/, const char* message) { throw Error("damaged PNG: {}", message); }
[[noreturn]] void on_write_error(png_structp /*png*/, const char* message) { throw Error("libpng: {}", message); }
void on_warning(png_structp /*png*/, const char* /*message*/) {}

struct Decoder {
  explicit Decoder(std::string_view bytes) : rest(bytes) {
    png_set_read_fn(png, &rest, [](png_structp self, png_bytep to, std::size_t size) {
      auto& from = *static_cast<std::string_view*>(png_get_io_ptr(self));
      if (size > from.size()) png_error(self, "the file is cut short");
      from.remove_prefix(from.copy(reinterpret_cast<char*>(to), size));
    });
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

  std::string_view rest;
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_read_error, on_warning);
  png_infop info = png_create_info_struct(png);
};

struct Encoder {
  Encoder() {
    const auto append = [](png_structp self, png_bytep from, std::size_t size) {
      static_cast<std::string*>(png_get_io_ptr(self))->append(reinterpret_cast<const char*>(from), size);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp /*self*/) {});
  }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png, &info); }

  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_write_error, on_warning);
  png_infop info = png_create_info_struct(png);
};

std::vector<png_bytep> rows_of(const ImageView& view) {
  std::vector<png_bytep> rows(view.desc.height);
  for (int y = 0; y < view.desc.height; ++y) rows[y] = view.row<png_byte>(y);
  return rows;
}

bool is_opaque(const ImageView& view) {
  return with_texel_type(view.desc.format, [&]<class Stored>(Stored) {
    for (int y = 0; y < view.desc.height; ++y) {
      for (const Stored& texel : std::span(view.row<Stored>(y), view.desc.width)) {
        if (texel.channel[Stored::channels - 1] != from_float<typename Stored::Channel>(1)) return false;
      }
    }
    return true;
  });
}

}  // namespace

Frame decode_png(std::string_view bytes) {
  Decoder decoder(bytes);
  auto* const png = decoder.png;
  auto* const info = decoder.info;
  png_read_info(png, info);
  const long long width = png_get_image_width(png, info);
  const long long height = png_get_image_height(png, info);
  check_size(width, height);
  if (static_cast<long long>(png_get_rowbytes(png, info)) * height > best_compression * std::ssize(bytes)) {
    throw Error("damaged PNG: {} bytes cannot hold {}x{} pixels", bytes.size(), width, height);
  }

  const int type = png_get_color_type(png, info);
  const bool colour = (type & PNG_COLOR_MASK_COLOR) != 0;
  const bool alpha = (type & PNG_COLOR_MASK_ALPHA) != 0 || png_get_valid(png, info, PNG_INFO_tRNS) != 0;
  const ImageDesc size{static_cast<int>(width), static_cast<int>(height)};
  Frame frame = Frame::allocate(size.with_sample(png_get_bit_depth(png, info) == 16 ? Sample::u16 : Sample::u8)
                                    .with_channels((colour ? 3 : 1) + (alpha ? 1 : 0)));
  png_set_expand(png);
  png_set_swap(png);
  if (colour && !alpha) png_set_filler(png, 0xFFFF, PNG_FILLER_AFTER);
  png_set_interlace_handling(png);
  png_read_update_info(png, info);
  png_read_image(png, rows_of(frame.view()).data());
  png_read_end(png, nullptr);
  if (alpha) frame.desc.alpha = is_opaque(frame.view()) ? Alpha::opaque : Alpha::straight;
  return frame;
}

std::string encode_png(const Frame& frame, const std::string& preset) {
  constexpr std::array types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
  constexpr int compression_level = 3;  // Favours speed: screenshots are large and are taken often.
  const ImageDesc& desc = frame.desc;
  Encoder encoder;
  auto* const png = encoder.png;
  png_set_IHDR(png, encoder.info, desc.width, desc.height, 8 * size_of(desc.format.sample),
               types.at(desc.format.channels - 1), PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  png_set_compression_level(png, compression_level);
  if (!preset.empty()) {
    std::string key(preset_keyword);
    std::string value = preset;
    png_text text{};
    text.compression = PNG_ITXT_COMPRESSION_NONE;
    text.key = key.data();
    text.text = value.data();
    png_set_text(png, encoder.info, &text, 1);
  }
  png_write_info(png, encoder.info);
  png_set_swap(png);
  if (desc.format.channels == 3) png_set_filler(png, 0, PNG_FILLER_AFTER);
  png_write_image(png, rows_of(frame.view()).data());
  png_write_end(png, nullptr);
  return std::move(encoder.bytes);
}

std::optional<std::string> preset_in_png(std::string_view bytes) {
  Decoder decoder(bytes);
  png_read_info(decoder.png, decoder.info);
  png_textp texts = nullptr;
  const int count = png_get_text(decoder.png, decoder.info, &texts, nullptr);
  for (const png_text& text : std::span(texts, count)) {
    if (text.key == preset_keyword) return text.text;
  }
  return std::nullopt;
}

}  // namespace tt
