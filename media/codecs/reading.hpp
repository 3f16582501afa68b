// A decoder's input and output. A decoder throws an `Error` that names the cause, and its caller adds the file name.
#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/pixels/colour_space.hpp"
#include "media/bytes.hpp"
#include "media/picture.hpp"

namespace tt {

/// The state of a file that is being decoded.
struct Reading {
  Reading(const ByteSource& file, const ReadOptions& options) : file(file), options(options) {}

  const ByteSource& file;
  const ReadOptions& options;
  std::string_view bytes;  ///< The whole file, once `load` has been called.
  DecoderMemory memory;
  Picture picture;
  /// The encoding that the file or its format states. It takes precedence over `profile`.
  std::optional<Colour> colour;
  std::string profile;  ///< An ICC profile's bytes.
  std::optional<Colour> colour_without_profile;
  int orientation = 1;  ///< The EXIF or TIFF orientation. The decoder's caller applies it.

  void load();

  /// Validates the size that a header claims: it must be within the limit, and the file must be large enough for
  /// `data_size` bytes of pixels at a compression ratio of at most `best_ratio`. A decoder calls this before its
  /// library allocates anything based on the header.
  void check_claim(long long width, long long height, double data_size, double best_ratio = 1) const;

  /// Allocates `picture.frame`, and returns a view for the decoder to fill.
  ImageView allocate(long long width, long long height, Sample sample, int channels, Alpha alpha = Alpha::none);

  /// Allocates `picture.frame` with any element type. The decoder's caller converts types that are not a `Sample` to
  /// f32.
  Frame allocate(long long width, long long height, Number number, int channels, Alpha alpha = Alpha::none);

  /// Converts CMYK, where 1 means no ink, to RGB in place. A CMYK profile is applied, and then discarded.
  void convert_inks(const ImageView& view);

  /// Like `described`, but invalid primaries add a note instead of throwing.
  Colour colour_with(const Chromaticities& primaries, const Curve& curve);

  [[noreturn]] void damaged(std::string_view cause) const;
  [[noreturn]] void cut_short() const { damaged("the file is cut short"); }
};

/// Decodes one part of a multi-part file. Opening such a file reads only its index, sets `picture.parts`, and returns
/// this function, which is then called with a copy of that `Reading` and a part number.
using PartDecoder = std::function<void(Reading&, long long)>;

/// The highest compression ratio that deflate can reach.
inline constexpr double best_deflate_ratio = 1032;

}  // namespace tt
