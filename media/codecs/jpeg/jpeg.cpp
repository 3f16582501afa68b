#include <cstdio>  // jpeglib.h needs FILE.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <cstdlib>

#include "core/handle.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/jpeg/scan_check.hpp"
#include "media/codecs/samples.hpp"
#include "media/metadata/exif.hpp"
#include "media/nvjpeg/decoder.hpp"

namespace tt {
namespace {

// Exceptions cross libjpeg's frames as its documented longjmp would.
[[noreturn]] void on_error(j_common_ptr jpeg) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  jpeg->err->format_message(jpeg, message.data());
  if (jpeg->err->msg_code == JERR_BAD_PRECISION) {
    throw Error("it is a {}-bit JPEG, and libjpeg reads 8 bits here", jpeg->err->msg_parm.i[0]);
  }
  throw Error("{}: {}", jpeg->is_decompressor != 0 ? "damaged or unsupported JPEG" : "libjpeg", message.data());
}

/// After these warnings libjpeg would go on and make up the missing pixels.
void on_message(j_common_ptr jpeg, int /*level*/) {
  const int code = jpeg->err->msg_code;
  if (code == JWRN_JPEG_EOF) {
    // It goes on as if the end marker had come, and warns again if Huffman codes are missing.
    const auto& state = *reinterpret_cast<j_decompress_ptr>(jpeg);
    if (state.arith_code != FALSE || state.input_scan_number == 0) on_error(jpeg);
    *static_cast<bool*>(jpeg->client_data) = true;
  } else if (code == JWRN_HIT_MARKER && *static_cast<bool*>(jpeg->client_data)) {
    throw Error("damaged JPEG: the file is cut short");
  } else if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_ARITH_BAD_CODE ||
             code == JWRN_MUST_RESYNC) {
    on_error(jpeg);
  }
}

template <class State>
struct Codec {
  Codec() {
    state.err = jpeg_std_error(&errors);
    state.client_data = &ran_out;
    errors.error_exit = on_error;
    errors.emit_message = on_message;
  }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  ~Codec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&state)); }

  jpeg_error_mgr errors{};
  bool ran_out = false;
  State state{};
};

/// libjpeg's own destination in memory names its buffer only after a success, and so would leak it on an error.
struct Destination : jpeg_destination_mgr {
  Destination() : jpeg_destination_mgr{} {
    init_destination = [](j_compress_ptr jpeg) { grow(jpeg); };
    empty_output_buffer = grow;
    term_destination = [](j_compress_ptr jpeg) {
      of(jpeg).bytes.resize(of(jpeg).bytes.size() - of(jpeg).free_in_buffer);
    };
  }

  static Destination& of(j_compress_ptr jpeg) { return *static_cast<Destination*>(jpeg->dest); }
  static boolean grow(j_compress_ptr jpeg) {
    Destination& self = of(jpeg);
    const std::size_t full = self.bytes.size();
    self.free_in_buffer = full + 4096;
    self.bytes.resize(full + self.free_in_buffer);
    self.next_output_byte = reinterpret_cast<JOCTET*>(self.bytes.data()) + full;
    return TRUE;
  }

  std::string bytes;
};

struct Compressor : Codec<jpeg_compress_struct> {
  Compressor(const ImageView& picture, int quality) : view(picture) {
    jpeg_create_compress(&state);
    state.image_width = view.desc.width;
    state.image_height = view.desc.height;
    state.input_components = view.desc.format.stored_channels();
    state.in_color_space = state.input_components == 1 ? JCS_GRAYSCALE : JCS_EXT_RGBX;
    jpeg_set_defaults(&state);
    jpeg_set_quality(&state, quality, TRUE);
    state.dest = &destination;
  }

  /// Writes the pixels, once the file has been started.
  std::string finish() {
    for (int y = 0; y < view.desc.height; ++y) {
      auto* row = view.row<JSAMPLE>(y);
      jpeg_write_scanlines(&state, &row, 1);
    }
    jpeg_finish_compress(&state);
    return std::move(destination.bytes);
  }

  ImageView view;
  Destination destination;
};

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int profile_marker = JPEG_APP0 + 2;
constexpr std::string_view xmp_lead{"http://ns.adobe.com/xap/1.0/\0", 29};

void read_metadata(jpeg_decompress_struct& jpeg, Reading& reading) {
  if (jpeg.saw_JFIF_marker != FALSE)
    reading.picture.metadata.set_density(jpeg.X_density, jpeg.Y_density,
                                         jpeg.density_unit == 2 ? 2.54 : jpeg.density_unit);
  for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
    const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
    if (marker->marker == exif_marker && data.starts_with(exif::lead)) exif::read_block(reading, data);
    if (marker->marker == exif_marker && data.starts_with(xmp_lead))
      reading.picture.metadata.xmp = data.substr(xmp_lead.size());
  }
  Handle<JOCTET*, free> profile;
  unsigned size = 0;
  if (jpeg_read_icc_profile(&jpeg, profile.out(), &size) != FALSE)
    reading.profile.assign(profile.get(), profile.get() + size);
}

void set_density(jpeg_compress_struct& jpeg, const Metadata& metadata) {
  const double across = metadata.dpi >= 1 ? metadata.dpi : 600;
  if ((metadata.dpi < 1 && metadata.pixel_aspect == 1) || std::max(across, across * metadata.pixel_aspect) > 65535)
    return;
  jpeg.density_unit = metadata.dpi >= 1 ? 1 : 0;
  jpeg.X_density = std::lround(across);
  jpeg.Y_density = std::max(std::lround(across * metadata.pixel_aspect), 1L);
}

void write_segment(jpeg_compress_struct& jpeg, std::string_view lead, const std::string& data, const Writing& writing) {
  const std::string whole = std::string(lead) + data;
  if (whole.size() > 65533) {
    writing.warn(fmt::format("its {} was left out, as JPEG holds 64 KiB of it", lead == xmp_lead ? "XMP" : "EXIF"));
  } else if (!data.empty()) {
    jpeg_write_marker(&jpeg, exif_marker, reinterpret_cast<const JOCTET*>(whole.data()), whole.size());
  }
}

/// Writes everything that comes before the tables.
void start_file(Compressor& compressor, const Writing& writing) {
  auto& jpeg = compressor.state;
  jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;  // Colour keeps its full resolution.
  set_density(jpeg, writing.metadata);
  jpeg_start_compress(&jpeg, TRUE);
  write_segment(jpeg, exif::lead, exif::block_of(writing.metadata), writing);
  write_segment(jpeg, xmp_lead, writing.metadata.xmp, writing);
  if (!writing.profile.empty())
    jpeg_write_icc_profile(&jpeg, reinterpret_cast<const JOCTET*>(std::data(writing.profile)), writing.profile.size());
}

/// Whether every coefficient of a progressive file has come in full.
bool has_all_scans(const jpeg_decompress_struct& jpeg) {
  if (jpeg.coef_bits == nullptr)
    return jpeg.comps_in_scan == jpeg.num_components || jpeg.input_scan_number >= jpeg.num_components;
  return std::ranges::all_of(std::span(jpeg.coef_bits, jpeg.num_components),
                             [](const auto& bits) { return std::ranges::count(bits, 0) == DCTSIZE2; });
}

/// Has read a file's header.
struct Decompressor : Codec<jpeg_decompress_struct> {
  explicit Decompressor(std::string_view bytes) : file(bytes) {
    jpeg_create_decompress(&state);
    jpeg_mem_src(&state, reinterpret_cast<const unsigned char*>(std::data(file)), file.size());
    jpeg_save_markers(&state, exif_marker, 0xFFFF);
    jpeg_save_markers(&state, profile_marker, 0xFFFF);
    jpeg_read_header(&state, TRUE);
  }

  /// The file without what follows its image, or nothing unless its scan is intact.
  std::optional<std::string_view> intact_image() const {
    const std::size_t header = file.size() - state.src->bytes_in_buffer;
    const auto scan = intact_scan_size(state, file.substr(header));
    return scan ? std::optional(file.substr(0, header + *scan)) : std::nullopt;
  }

  std::string_view file;
};

bool decode_on_gpu(const Decompressor& codec, Reading& reading) {
  const ImageDesc size{static_cast<int>(codec.state.image_width), static_cast<int>(codec.state.image_height)};
  const ImageDesc desc = size.with_channels(3);
  GpuJpegDecoder* const gpu = reading.memory.gpu_jpegs;
  // The header is tested first, as starting the GPU's decoder takes half a second.
  if (gpu == nullptr || !is_ordinary_jpeg(codec.state) || !gpu->accepts(desc)) return false;
  const auto image = codec.intact_image();
  if (!image) return false;
  if (reading.memory.admit) reading.memory.admit(desc.byte_size());
  reading.picture.frame = gpu->decode(*image, desc).value_or(Frame{});
  return reading.picture.frame.on_device;
}

}  // namespace

bool is_intact_baseline_jpeg(std::string_view bytes) { return Decompressor(bytes).intact_image().has_value(); }

void decode_jpeg(Reading& reading) {
  Decompressor codec(reading.bytes);
  auto& jpeg = codec.state;
  // With Huffman codes, each block takes at least one bit.
  const double blocks = 1.0 * jpeg.comp_info[0].width_in_blocks * jpeg.comp_info[0].height_in_blocks;
  reading.check_claim(jpeg.image_width, jpeg.image_height, jpeg.arith_code != FALSE ? 0 : blocks / 8);
  read_metadata(jpeg, reading);
  const bool gray = jpeg.out_color_space == JCS_GRAYSCALE;
  const bool inks = jpeg.out_color_space == JCS_CMYK;
  if (!gray && !inks) jpeg.out_color_space = JCS_EXT_RGBA;
  if (decode_on_gpu(codec, reading)) return;

  const ImageView view = reading.allocate(jpeg.image_width, jpeg.image_height, Sample::u8, gray ? 1 : 3);
  jpeg_start_decompress(&jpeg);
  for (int y = 0; y < view.desc.height; ++y) {
    auto* row = view.row<JSAMPLE>(y);
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  if (codec.ran_out && !has_all_scans(jpeg)) reading.cut_short();
  jpeg_finish_decompress(&jpeg);
  if (inks) reading.convert_inks(view);  // Adobe's programs, which set the custom, store 255 for no ink.
}

std::string encode_jpeg(const Writing& writing) {
  Compressor compressor(writing.view, jpeg_quality);
  start_file(compressor, writing);
  return compressor.finish();
}

std::string with_jpeg_tags(std::string_view bare, const Writing& writing) {
  Compressor compressor(writing.view, jpeg_quality);
  start_file(compressor, writing);
  compressor.destination.term_destination(&compressor.state);
  bare.remove_prefix(2);
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bare.at(i)); };
  while (byte(1) == JPEG_APP0) bare = bare.substr(2 + 256 * byte(2) + byte(3));
  return std::move(compressor.destination.bytes.append(bare));
}

std::string encode_draft_jpeg(const ImageView& view, int quality) {
  Compressor compressor(view, quality);
  jpeg_start_compress(&compressor.state, TRUE);
  return compressor.finish();
}

}  // namespace tt
