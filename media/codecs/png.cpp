#include <png.h>
#include <zlib.h>

#include <array>
#include <span>
#include <vector>

#include "media/codecs/codecs.hpp"
#include "media/codecs/png_chunks.hpp"
#include "media/metadata/exif.hpp"

namespace tt {
namespace {

constexpr std::string_view preset_keyword = "texeltap-preset";
constexpr std::string_view xmp_keyword = "XML:com.adobe.xmp";
constexpr double metres_an_inch = 0.0254;

// Exceptions cross libpng's frames as its own longjmp would: it holds nothing there that needs freeing.
[[noreturn]] void on_read_error(png_structp /*png*/, const char* message) { throw Error("damaged PNG: {}", message); }
[[noreturn]] void on_write_error(png_structp /*png*/, const char* message) { throw Error("libpng: {}", message); }
void on_warning(png_structp /*png*/, const char* /*message*/) {}

struct PngDecoder {
  explicit PngDecoder(std::string_view bytes) : rest(bytes) {
    png_set_read_fn(png, &rest, [](png_structp self, png_bytep to, std::size_t size) {
      auto& from = *static_cast<std::string_view*>(png_get_io_ptr(self));
      if (size > from.size()) png_error(self, "the file is cut short");
      from.remove_prefix(from.copy(reinterpret_cast<char*>(to), size));
    });
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }

  std::string_view rest;
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_read_error, on_warning);
  png_infop info = png_create_info_struct(png);
};

struct PngEncoder {
  PngEncoder() {
    const auto append = [](png_structp self, png_bytep from, std::size_t size) {
      static_cast<std::string*>(png_get_io_ptr(self))->append(reinterpret_cast<const char*>(from), size);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp /*self*/) {});
  }
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;
  ~PngEncoder() { png_destroy_write_struct(&png, &info); }

  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_write_error, on_warning);
  png_infop info = png_create_info_struct(png);
};

std::vector<png_bytep> rows_of(const ImageView& view) {
  std::vector<png_bytep> rows(view.desc.height);
  for (int y = 0; y < view.desc.height; ++y) rows[y] = view.row<png_byte>(y);
  return rows;
}

/// Keywords that say what tags of EXIF do.
constexpr std::array<std::pair<std::string_view, std::uint16_t>, 3> text_tags{
    {{"Description", 0x10E}, {"Author", 0x13B}, {"Copyright", 0x8298}}};

std::optional<std::string> text_in(const PngDecoder& decoder, std::string_view keyword) {
  png_textp texts = nullptr;
  const int count = png_get_text(decoder.png, decoder.info, &texts, nullptr);
  for (const png_text& text : std::span(texts, count)) {
    if (text.key == keyword) return text.text;
  }
  return std::nullopt;
}

void set_text(const PngEncoder& encoder, std::string_view keyword, std::string_view words) {
  std::string key(keyword);
  std::string value(words);
  png_text text{};
  text.compression = PNG_ITXT_COMPRESSION_NONE;
  text.key = key.data();
  text.text = value.data();
  if (!value.empty()) png_set_text(encoder.png, encoder.info, &text, 1);
}

/// In PNG's order of precedence: cICP, a profile, sRGB, and then cHRM with gAMA.
void read_colour(const PngDecoder& decoder, Reading& reading) {
  int peak = 0;
  for (const PngChunk& chunk : PngChunk::list(reading.file, "IDAT")) {
    const auto byte = [&](int i) { return static_cast<unsigned char>(reading.bytes[chunk.offset + i]); };
    if (chunk.type == "cICP" && chunk.size == 4) reading.colour = colour_of(Cicp{byte(0), byte(1)});
    if (chunk.type == "cLLI" && chunk.size == 8)
      peak = static_cast<int>(std::lround((((byte(0) * 256.0 + byte(1)) * 256 + byte(2)) * 256 + byte(3)) / 10000));
  }
  if (reading.colour && reading.colour->hdr() && peak > 0) reading.colour->peak_nits = std::min(peak, 10000);

  Chromaticities xy = primaries_of(Colour{});
  double encoding_gamma = 1 / 2.2;
  png_get_gAMA(decoder.png, decoder.info, &encoding_gamma);
  png_get_cHRM(decoder.png, decoder.info, xy[3].data(), &xy[3][1], xy[0].data(), &xy[0][1], xy[1].data(), &xy[1][1],
               xy[2].data(), &xy[2][1]);
  const auto gamma = static_cast<float>(1 / encoding_gamma);
  const Colour tagged = reading.colour_with(xy, Curve::power(std::abs(gamma - 1) < 0.01 ? 1 : gamma));
  const bool usual = std::abs(gamma - 2.2) < 0.03 && with_transfer(tagged, Transfer::srgb) == Colour{};
  if (!usual) reading.colour_without_profile = tagged;
  if (png_get_valid(decoder.png, decoder.info, PNG_INFO_sRGB) != 0) reading.colour_without_profile = Colour{};
}

/// Those that libpng does not know, or writes twice.
void write_newer_chunks(const PngEncoder& encoder, const Writing& writing) {
  const Colour colour = writing.view.desc.colour;
  const auto put = [&](const char* type, const std::string& data) {
    png_write_chunk(encoder.png, reinterpret_cast<png_const_bytep>(type),
                    reinterpret_cast<png_const_bytep>(data.data()), data.size());
  };
  if (const std::optional<Cicp> codes = cicp_of(colour); codes && colour != Colour{})
    put("cICP", {static_cast<char>(codes->primaries), static_cast<char>(codes->transfer), 0, 1});
  if (colour.peak_nits > 0) put("cLLI", big_endian(colour.peak_nits * 10000U) + big_endian(0));
  if (const std::string block = exif::block_of({.tags = writing.metadata.tags}); !block.empty()) put("eXIf", block);
}

void read_metadata(const PngDecoder& decoder, Reading& reading) {
  png_charp name = nullptr;
  png_bytep data = nullptr;
  png_uint_32 size = 0;
  int compression = 0;
  if (png_get_iCCP(decoder.png, decoder.info, &name, &compression, &data, &size) != 0)
    reading.profile.assign(data, data + size);
  if (png_get_eXIf_1(decoder.png, decoder.info, &size, &data) != 0)
    exif::read_block(reading, {reinterpret_cast<const char*>(data), size});
  Metadata& metadata = reading.picture.metadata;
  metadata.xmp = text_in(decoder, xmp_keyword).value_or("");
  png_uint_32 across = 0;
  png_uint_32 down = 0;
  int unit = 0;
  if (png_get_pHYs(decoder.png, decoder.info, &across, &down, &unit) != 0)
    metadata.set_density(across, down, unit == PNG_RESOLUTION_METER ? metres_an_inch : 0);
  for (const auto& [keyword, id] : text_tags) {
    const std::optional<std::string> text = text_in(decoder, keyword);
    if (text && metadata.find(Tag::Directory::main, id) == nullptr)
      metadata.tags.push_back(Tag::of_text(Tag::Directory::main, id, *text));
  }
}

/// Returns whether libpng took it.
bool set_profile(const PngEncoder& encoder, std::string_view profile) {
  std::vector<png_byte> bytes(profile.begin(), profile.end());
  bytes.resize((bytes.size() + 3) / 4 * 4);  // Unlike other readers, libpng insists on whole words, and on their count.
  png_save_uint_32(bytes.data(), bytes.size());
  png_set_benign_errors(encoder.png, 1);  // It also objects to some profiles that work, such as an old one for sRGB.
  png_set_iCCP(encoder.png, encoder.info, "ICC profile", PNG_COMPRESSION_TYPE_BASE, bytes.data(), bytes.size());
  return png_get_valid(encoder.png, encoder.info, PNG_INFO_iCCP) != 0;
}

void write_metadata(const PngEncoder& encoder, const Writing& writing) {
  if (!writing.profile.empty() && !set_profile(encoder, writing.profile)) throw ProfileRefused{};
  set_text(encoder, preset_keyword, writing.preset);
  const Metadata& metadata = writing.metadata;
  set_text(encoder, xmp_keyword, metadata.xmp);
  if (metadata.dpi > 0 || metadata.pixel_aspect != 1) {
    const double across = metadata.dpi > 0 ? metadata.dpi / metres_an_inch : 100'000;
    png_set_pHYs(encoder.png, encoder.info, std::lround(across),
                 std::lround(std::min(across * metadata.pixel_aspect, 2e9)),
                 metadata.dpi > 0 ? PNG_RESOLUTION_METER : PNG_RESOLUTION_UNKNOWN);
  }
}

}  // namespace

void decode_png(Reading& reading) {
  PngDecoder decoder(reading.bytes);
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
  read_colour(decoder, reading);
  read_metadata(decoder, reading);
  if (is_animated_png(reading.file))
    reading.picture.notes.emplace_back("it is animated, and only its first picture was read");
}

std::string encode_png(const Writing& writing) {
  constexpr std::array types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
  const ImageDesc& desc = writing.view.desc;
  PngEncoder encoder;
  auto* const png = encoder.png;
  png_set_IHDR(png, encoder.info, desc.width, desc.height, 8 * size_of(desc.format.sample),
               types.at(desc.format.channels - 1), PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  // What is left of a picture after prediction has few repeats but runs, so looking for others is time lost.
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
  png_set_compression_strategy(png, Z_RLE);
  write_metadata(encoder, writing);
  // Untagged, deep grey would be read as data.
  if (desc.gray() && desc.format.sample == Sample::u16 && desc.colour == Colour{})
    png_set_sRGB(png, encoder.info, PNG_sRGB_INTENT_PERCEPTUAL);
  png_write_info(png, encoder.info);
  write_newer_chunks(encoder, writing);
  png_set_swap(png);
  if (desc.format.channels == 3) png_set_filler(png, 0, PNG_FILLER_AFTER);
  png_write_image(png, rows_of(writing.view).data());
  png_write_end(png, nullptr);
  return std::move(encoder.bytes);
}

std::optional<std::string> preset_in_png(std::string_view bytes) {
  PngDecoder decoder(bytes);
  png_read_info(decoder.png, decoder.info);
  return text_in(decoder, preset_keyword);
}

}  // namespace tt
