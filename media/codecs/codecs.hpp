// Each file format, from and to bytes. Decoders throw an `Error` that names the cause, and the caller adds the file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "media/picture.hpp"

namespace tt {

/// A file that is being decoded.
struct Reading {
  std::string_view bytes;
  const ReadOptions& options;
  Admit admit;
  Picture picture;
  std::string profile;  ///< An ICC profile's bytes.
  int orientation = 1;  ///< As in EXIF and TIFF. The caller applies it.

  /// Checks the size against the limit, and that the file has room for `data_size` bytes of pixels if it shrinks them
  /// by `best_ratio` at most. A decoder calls this before its library allocates anything by the header's word.
  void check_claim(long long width, long long height, double data_size, double best_ratio = 1) const;

  /// Makes the picture's frame, whose pixels the decoder then fills.
  ImageView allocate(long long width, long long height, Sample sample, int channels, Alpha alpha = Alpha::none);

  /// Records the file's parts, and gives the number of the one to read.
  long long choose_part(long long count, std::function<std::string(long long)> name);

  /// For parts that have only a number: "page 3".
  long long choose_numbered(long long count, const std::string& noun);

  [[noreturn]] void damaged(std::string_view cause) const;
  [[noreturn]] void cut_short() const { damaged("the file is cut short"); }
};

/// The most that deflate can shrink data by.
inline constexpr double best_deflate_ratio = 1032;

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
inline constexpr std::string_view npy_signature = "\x93NUMPY";
inline constexpr std::string_view flo_signature = "PIEH";

/// For formats that have no fixed signature.
bool looks_like_pnm(std::string_view bytes);
bool looks_like_bmp(std::string_view bytes);
bool looks_like_tga(std::string_view bytes);
bool looks_like_cube(std::string_view bytes);

void decode_png(Reading& reading);
void decode_jpeg(Reading& reading);
void decode_tiff(Reading& reading);
void decode_exr(Reading& reading);
void decode_webp(Reading& reading);
void decode_bmp(Reading& reading);
void decode_tga(Reading& reading);
void decode_radiance(Reading& reading);
void decode_pnm(Reading& reading);
void decode_pfm(Reading& reading);
void decode_flo(Reading& reading);
void decode_npy(Reading& reading);
void decode_raw(Reading& reading, const RawLayout& layout);

/// A .cube colour table, laid out as core/lut_layout.hpp says.
Frame decode_cube(std::string_view text);

/// The orientation in an EXIF block, which may lack the "Exif" before it.
std::optional<int> orientation_in_exif(std::string_view exif);

/// A picture in a form that its format holds: see the table in media/image_writer.cpp.
struct Writing {
  ImageView view;
  std::string_view profile;
  std::string_view preset;
  bool* profile_refused = nullptr;  ///< Set if the library would not take it.
};

std::string encode_png(const Writing& writing);
std::string encode_jpeg(const Writing& writing);
std::string encode_tiff(const Writing& writing);
std::string encode_exr(const Writing& writing);
std::string encode_webp(const Writing& writing);
std::string encode_pfm(const Writing& writing);
std::string encode_flo(const Writing& writing);
std::string encode_npy(const Writing& writing);

/// The preset that `encode_png` put into a file, if any.
std::optional<std::string> preset_in_png(std::string_view bytes);

}  // namespace tt
