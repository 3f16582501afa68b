// Each file format, from and to bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "media/codecs/reading.hpp"

namespace tt {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
inline constexpr std::string_view npy_signature = "\x93NUMPY";
inline constexpr std::string_view flo_signature = "PIEH";

/// For formats that have no fixed signature.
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

/// A .cube colour table, laid out as core/lut_layout.hpp says.
Frame decode_cube(std::string_view text);

/// How a TIFF or an OpenEXR file of ours says what its values are: "texeltap data", or "texeltap pq 1000" with a peak.
/// It is just "texeltap" for an encoding that has no name, and so a profile or primaries.
std::string encoding_statement(Colour colour);
std::optional<Colour> stated_encoding(std::string_view statement);

/// A picture in a form that its format holds: see the table in media/image_writer.cpp.
struct Writing {
  ImageView view;
  std::string_view profile;
  std::string_view preset;
  Metadata metadata;
  MetadataPolicy policy = MetadataPolicy::usual;  ///< It has been applied to `metadata`.
  double duration = 0;                            ///< Of a frame of an animation.
  std::function<void(std::string)> warn = [](const std::string& /*warning*/) {
  };  ///< Is told what the file cannot hold.
};

/// Thrown by an encoder whose library will not take the profile.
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

/// A small JPEG with no tags and with colour at half resolution, for showing once.
std::string encode_draft_jpeg(const ImageView& view, int quality);

/// A new OpenEXR file with the picture in place of the first layer of the `source` file, and all that file's other
/// layers.
std::string encode_exr_layer(const Writing& writing, const ByteSource& source);

/// Writes a file of several pictures, one after another.
class SeriesEncoder {
 public:
  virtual ~SeriesEncoder() = default;
  virtual void add(const Writing& writing) = 0;
  virtual void finish() = 0;
};

/// `shape` is the axes of the series. An animation's length is not known, and it has none.
std::unique_ptr<SeriesEncoder> encode_tiff_pages(ByteSink& file, const std::vector<long long>& shape);
std::unique_ptr<SeriesEncoder> encode_npy_batch(ByteSink& file, const std::vector<long long>& shape);
std::unique_ptr<SeriesEncoder> encode_webp_animation(ByteSink& file, const std::vector<long long>& shape);
std::unique_ptr<SeriesEncoder> encode_png_animation(ByteSink& file, const std::vector<long long>& shape);

/// The preset that `encode_png` put into a file, if any.
std::optional<std::string> preset_in_png(std::string_view bytes);

}  // namespace tt
