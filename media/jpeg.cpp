#include <cstdio>  // jpeglib.h needs FILE.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on
#include <libexif/exif-data.h>

#include <array>
#include <cstdlib>
#include <span>

#include "core/error.hpp"
#include "core/format_table.hpp"
#include "core/handle.hpp"
#include "core/texel.hpp"
#include "media/codecs.hpp"

namespace tt {
namespace {

// Exceptions cross libjpeg's frames as its documented longjmp would.
[[noreturn]] void on_error(j_common_ptr jpeg) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  jpeg->err->format_message(jpeg, message.data());
  throw Error("damaged or unsupported JPEG: {}", message.data());
}

/// After these warnings libjpeg would go on and make up the missing pixels.
void on_message(j_common_ptr jpeg, int /*level*/) {
  const int code = jpeg->err->msg_code;
  if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_ARITH_BAD_CODE ||
      code == JWRN_MUST_RESYNC) {
    on_error(jpeg);
  }
}

template <class State>
struct Codec {
  Codec() {
    state.err = jpeg_std_error(&errors);
    errors.error_exit = on_error;
    errors.emit_message = on_message;
  }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  ~Codec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&state)); }

  jpeg_error_mgr errors{};
  State state{};
};

int exif_orientation(const jpeg_decompress_struct& jpeg) {
  for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
    const Handle<ExifData*, exif_data_unref> exif(exif_data_new_from_data(marker->data, marker->data_length));
    const ExifEntry* entry = exif ? exif_content_get_entry(exif.get()->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry != nullptr && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2) {
      return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    }
  }
  return 1;
}

Frame upright(Frame frame, int orientation) {
  if (orientation >= 5 && orientation <= 8) frame = frame.transposed();
  if (orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7) frame = frame.flipped_x();
  if (orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8) frame = frame.flipped_y();
  return unpacked(frame);
}

/// Adobe's programs, which set the custom, store 255 for no ink.
void inks_to_rgb(std::span<Texel<unsigned char, 4>> row) {
  for (auto& [channel] : row) {
    for (int i = 0; i < 3; ++i) channel[i] = static_cast<unsigned char>((channel[i] * channel[3] + 127) / 255);
    channel[3] = 255;
  }
}

}  // namespace

Frame decode_jpeg(std::string_view bytes) {
  Codec<jpeg_decompress_struct> codec;
  auto& jpeg = codec.state;
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(std::data(bytes)), bytes.size());
  jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);
  jpeg_read_header(&jpeg, TRUE);
  check_size(jpeg.image_width, jpeg.image_height);
  const int orientation = exif_orientation(jpeg);
  const bool gray = jpeg.out_color_space == JCS_GRAYSCALE;
  const bool inks = jpeg.out_color_space == JCS_CMYK;
  if (!gray && !inks) jpeg.out_color_space = JCS_EXT_RGBA;

  jpeg_start_decompress(&jpeg);
  const ImageDesc size{static_cast<int>(jpeg.output_width), static_cast<int>(jpeg.output_height)};
  const Frame frame = Frame::allocate(size.with_channels(gray ? 1 : 3));
  const ImageView view = frame.view();
  for (int y = 0; y < size.height; ++y) {
    auto* row = view.row<JSAMPLE>(y);
    jpeg_read_scanlines(&jpeg, &row, 1);
    if (inks) inks_to_rgb({view.row<Texel<unsigned char, 4>>(y), jpeg.output_width});
  }
  jpeg_finish_decompress(&jpeg);
  return upright(frame, orientation);
}

std::string encode_jpeg(const Frame& frame) {
  constexpr int quality = 95;
  const ImageView view = frame.view();
  Codec<jpeg_compress_struct> codec;
  auto& jpeg = codec.state;
  jpeg_create_compress(&jpeg);
  jpeg.image_width = view.desc.width;
  jpeg.image_height = view.desc.height;
  jpeg.input_components = view.desc.format.stored_channels();
  jpeg.in_color_space = jpeg.input_components == 1 ? JCS_GRAYSCALE : JCS_EXT_RGBX;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;  // Colour keeps its full resolution.

  unsigned char* data = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &data, &size);
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < view.desc.height; ++y) {
    auto* row = view.row<JSAMPLE>(y);
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  const Handle<void*, free> owner(data);
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace tt
