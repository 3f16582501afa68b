#include <png.h>
#include <zlib.h>

#include <array>
#include <span>
#include <vector>

#include "media/codecs/codecs.hpp"

namespace tt {
namespace {

constexpr std::string_view preset_keyword = "texeltap-preset";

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

void read_metadata(const Decoder& decoder, Reading& reading) {
  png_charp name = nullptr;
  png_bytep data = nullptr;
  png_uint_32 size = 0;
  int compression = 0;
  if (png_get_iCCP(decoder.png, decoder.info, &name, &compression, &data, &size) != 0)
    reading.profile.assign(data, data + size);
  if (png_get_eXIf_1(decoder.png, decoder.info, &size, &data) != 0)
    reading.orientation = orientation_in_exif({reinterpret_cast<const char*>(data), size}).value_or(1);
}

/// Returns whether libpng took it.
bool set_profile(const Encoder& encoder, std::string_view profile) {
  std::vector<png_byte> bytes(profile.begin(), profile.end());
  bytes.resize((bytes.size() + 3) / 4 * 4);  // Unlike other readers, libpng insists on whole words, and on their count.
  png_save_uint_32(bytes.data(), bytes.size());
  png_set_benign_errors(encoder.png, 1);  // It also objects to some profiles that work, such as an old one for sRGB.
  png_set_iCCP(encoder.png, encoder.info, "ICC profile", PNG_COMPRESSION_TYPE_BASE, bytes.data(), bytes.size());
  return png_get_valid(encoder.png, encoder.info, PNG_INFO_iCCP) != 0;
}

void write_metadata(const Encoder& encoder, const Writing& writing) {
  if (!writing.profile.empty() && !set_profile(encoder, writing.profile) && writing.profile_refused != nullptr)
    *writing.profile_refused = true;
  if (!writing.preset.empty()) {
    std::string key(preset_keyword);
    std::string value(writing.preset);
    png_text text{};
    text.compression = PNG_ITXT_COMPRESSION_NONE;
    text.key = key.data();
    text.text = value.data();
    png_set_text(encoder.png, encoder.info, &text, 1);
  }
}

}  // namespace

void decode_png(Reading& reading) {
  Decoder decoder(reading.bytes);
  auto* const png = decoder.png;
  auto* const info = decoder.info;
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // So that our own limit is the one that is named.
  png_read_info(png, info);
  const long long width = png_get_image_width(png, info);
  const long long height = png_get_image_height(png, info);
  reading.check_claim(width, height, static_cast<double>(png_get_rowbytes(png, info)) * static_cast<double>(height),
                      best_deflate_ratio);

  const int type = png_get_color_type(png, info);
  const bool colour = (type & PNG_COLOR_MASK_COLOR) != 0;
  const bool alpha = (type & PNG_COLOR_MASK_ALPHA) != 0 || png_get_valid(png, info, PNG_INFO_tRNS) != 0;
  const ImageView view = reading.allocate(width, height, png_get_bit_depth(png, info) == 16 ? Sample::u16 : Sample::u8,
                                          (colour ? 3 : 1) + (alpha ? 1 : 0), alpha ? Alpha::straight : Alpha::none);
  png_set_expand(png);
  png_set_swap(png);
  if (colour && !alpha) png_set_filler(png, 0xFFFF, PNG_FILLER_AFTER);
  png_set_interlace_handling(png);
  png_read_update_info(png, info);
  png_read_image(png, rows_of(view).data());
  png_read_end(png, info);
  read_metadata(decoder, reading);
  if (is_animated_png(reading.file))
    reading.picture.notes.emplace_back("it is animated, and only its first picture was read");
}

std::string encode_png(const Writing& writing) {
  constexpr std::array types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
  const ImageDesc& desc = writing.view.desc;
  Encoder encoder;
  auto* const png = encoder.png;
  png_set_IHDR(png, encoder.info, desc.width, desc.height, 8 * size_of(desc.format.sample),
               types.at(desc.format.channels - 1), PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  // What is left of a picture after prediction has few repeats but runs, so looking for others is time lost.
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
  png_set_compression_strategy(png, Z_RLE);
  write_metadata(encoder, writing);
  png_write_info(png, encoder.info);
  png_set_swap(png);
  if (desc.format.channels == 3) png_set_filler(png, 0, PNG_FILLER_AFTER);
  png_write_image(png, rows_of(writing.view).data());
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
