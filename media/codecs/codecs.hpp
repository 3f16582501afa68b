// The decoder and the encoder of each image file format.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "media/codecs/reading.hpp"

namespace tt {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
inline constexpr std::string_view npy_signature = "\x93NUMPY";
inline constexpr std::string_view flo_signature = "PIEH";

/// These detect formats that have no fixed signature.
bool looks_like_pnm(std::string_view bytes);
bool looks_like_bmp(std::string_view bytes);
bool looks_like_tga(std::string_view bytes);
bool looks_like_npz(std::string_view bytes);
bool looks_like_safetensors(std::string_view bytes);
bool looks_like_cube(std::string_view bytes);

void decode_png(Reading& reading);
void decode_jpeg(Reading& reading);
void decode_bmp(Reading& reading);
void decode_tga(Reading& reading);
void decode_radiance(Reading& reading);
void decode_pnm(Reading& reading);
void decode_pfm(Reading& reading);
void decode_flo(Reading& reading);

PartDecoder open_tiff(Reading& reading);
PartDecoder open_exr(Reading& reading);
PartDecoder open_webp(Reading& reading);
PartDecoder open_npy(Reading& reading);
PartDecoder open_npz(Reading& reading);
PartDecoder open_safetensors(Reading& reading);
PartDecoder open_raw(Reading& reading);
PartDecoder open_heif(Reading& reading);
PartDecoder open_avif(Reading& reading);
PartDecoder open_jxl(Reading& reading);
PartDecoder open_dds(Reading& reading);
PartDecoder open_camera_raw(Reading& reading);

/// Whether a TIFF is a DNG or a camera's raw file, whose first page is only a preview.
bool is_raw_in_tiff(const ByteSource& file);

bool is_animated_png(const ByteSource& file);
bool is_animated_webp(std::string_view start);

/// Parses a .cube colour LUT into the layout of core/pixels/lut_layout.hpp.
Frame decode_cube(std::string_view text);

/// Returns the text with which a TIFF or OpenEXR file that texeltap writes records its colour encoding, such as
/// "texeltap data", or "texeltap pq 1000" with a peak luminance. It is just "texeltap" for an unnamed encoding, which a
/// profile or primaries then describe.
std::string encoding_statement(Colour colour);
std::optional<Colour> stated_encoding(std::string_view statement);

/// An encoder's input: an image already converted to a form that the file format supports. See the table in
/// media/image_writer.cpp.
struct Writing {
  ImageView view;
  std::string_view profile;
  std::string_view preset;
  Metadata metadata;
  MetadataPolicy policy = MetadataPolicy::usual;  ///< The policy that has already been applied to `metadata`.
  double duration = 0;                            ///< For an animation, the frame's duration.
  /// Receives a warning about anything that the file cannot hold.
  std::function<void(std::string)> warn = [](const std::string& /*warning*/) {};
};

/// Thrown by an encoder whose library rejects the ICC profile.
struct ProfileRefused {};

std::string encode_png(const Writing& writing);
std::string encode_jpeg(const Writing& writing);
std::string encode_tiff(const Writing& writing);
std::string encode_exr(const Writing& writing);
std::string encode_webp(const Writing& writing);
std::string encode_avif(const Writing& writing);
std::string encode_jxl(const Writing& writing);
std::string encode_pfm(const Writing& writing);
std::string encode_flo(const Writing& writing);
std::string encode_npy(const Writing& writing);

inline constexpr int jpeg_quality = 95;

/// Whether a JPEG is fit to be decoded on the GPU; see `intact_scan_size`. Throws if its header is damaged.
bool is_intact_baseline_jpeg(std::string_view bytes);

/// Adds the profile and the metadata to a JPEG from another encoder. The pixels of `writing` are not read.
std::string with_jpeg_tags(std::string_view bare, const Writing& writing);

/// Encodes a small JPEG with no metadata and with subsampled chroma, to be displayed once.
std::string encode_draft_jpeg(const ImageView& view, int quality);

/// Encodes a copy of the OpenEXR file `source`, with the image replacing its first layer. All other layers are kept.
std::string encode_exr_layer(const Writing& writing, const ByteSource& source);

/// Writes a file of several pictures, one after another.
class SeriesEncoder {
 public:
  virtual ~SeriesEncoder() = default;
  virtual void add(const Writing& writing) = 0;
  virtual void finish() = 0;
};

/// These start a multi-image file. `shape` gives the batch dimensions. It is empty for an animation, whose length is
/// not known in advance.
std::unique_ptr<SeriesEncoder> encode_tiff_pages(ByteSink& file, const std::vector<long long>& shape);
std::unique_ptr<SeriesEncoder> encode_npy_batch(ByteSink& file, const std::vector<long long>& shape);
std::unique_ptr<SeriesEncoder> encode_webp_animation(ByteSink& file, const std::vector<long long>& shape);
std::unique_ptr<SeriesEncoder> encode_png_animation(ByteSink& file, const std::vector<long long>& shape);

/// The preset that `encode_png` put into a file, if any.
std::optional<std::string> preset_in_png(std::string_view bytes);

}  // namespace tt
