// What a decoder is given and gives. It throws an `Error` that names the cause, and the caller adds the file.
#pragma once

#include <string>
#include <string_view>

#include "core/colour_space.hpp"
#include "core/error.hpp"
#include "media/bytes.hpp"
#include "media/picture.hpp"

namespace tt {

/// A file that is being decoded.
struct Reading {
  Reading(const ByteSource& file, const ReadOptions& options) : file(file), options(options) {}

  const ByteSource& file;
  const ReadOptions& options;
  std::string_view bytes;  ///< The whole file, once `load` has been called.
  Admit admit;
  Picture picture;
  std::optional<Colour> colour;  ///< What the file or its format says, which goes before a profile.
  std::string profile;           ///< An ICC profile's bytes.
  std::optional<Colour> colour_without_profile;
  int orientation = 1;  ///< As in EXIF and TIFF. The caller applies it.

  void load();

  /// Checks the size against the limit, and that the file has room for `data_size` bytes of pixels if it shrinks them
  /// by `best_ratio` at most. A decoder calls this before its library allocates anything by the header's word.
  void check_claim(long long width, long long height, double data_size, double best_ratio = 1) const;

  /// Makes the picture's frame, whose pixels the decoder then fills.
  ImageView allocate(long long width, long long height, Sample sample, int channels, Alpha alpha = Alpha::none);

  /// The same for any type of number. The caller turns those that cannot be stored into f32.
  Frame allocate(long long width, long long height, Number number, int channels, Alpha alpha = Alpha::none);

  /// Turns cyan, magenta, yellow and black, given as 1 for no ink, into RGB, and uses up a profile for them.
  void convert_inks(const ImageView& view);

  /// `described`, with a note instead of an error if the primaries make no sense.
  Colour colour_with(const Chromaticities& primaries, const Curve& curve);

  [[noreturn]] void damaged(std::string_view cause) const;
  [[noreturn]] void cut_short() const { damaged("the file is cut short"); }
};

/// Opening a file of several parts reads only what lists them, sets `picture.parts`, and gives this. It is called with
/// a copy of that `Reading`, and the number of a part.
using PartDecoder = std::function<void(Reading&, long long)>;

/// The most that deflate can shrink data by.
inline constexpr double best_deflate_ratio = 1032;

}  // namespace tt
