// Host-side functions for colour primaries, profiles and the names of encodings.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/pixels/colour_transform.hpp"

namespace tt {

/// The CIE xy chromaticities of red, green, blue and the white point.
using Chromaticities = std::array<std::array<double, 2>, 4>;
using Matrix3 = std::array<std::array<double, 3>, 3>;

/// The colour space that `Colour::space` identifies. Each distinct space is kept until the process ends, so that an
/// image's description can stay a small value.
struct ColourSpace {
  std::string name;
  Chromaticities primaries{};
  std::optional<Curve> curve;  ///< The transfer curve. Unset for a profile that a curve and a matrix cannot describe.
  std::string icc;             ///< The ICC profile's bytes. Empty if the space came from other tags.
  bool gray = false;           ///< Whether the ICC profile is a greyscale profile.

  bool operator==(const ColourSpace&) const = default;
};

const ColourSpace& space_of(Colour colour);
Colour profiled(const ColourSpace& space);

/// Returns the encoding with these primaries and this transfer function. Standard primaries are mapped to their
/// `Primaries` value. Throws an `Error` for degenerate primaries.
Colour described(const Chromaticities& primaries, Transfer transfer);

/// Returns the encoding with these primaries and an arbitrary transfer curve.
Colour described(const Chromaticities& primaries, const Curve& curve);

Chromaticities primaries_of(Colour colour);
Curve curve_of(Colour colour);

/// Returns the primaries, with a D65 white point, that a matrix from linear RGB to linear sRGB implies.
Chromaticities primaries_of(const Matrix3& to_srgb);

/// Adapts an encoding to a greyscale or a colour image. A greyscale image has no primaries, and an ICC profile applies
/// to only one of the two kinds.
Colour suited_to(Colour colour, bool gray);

/// Whether converting between the two encodings changes pixel values. Non-colour data is never converted.
bool needs_conversion(Colour from, Colour to);

inline constexpr std::array<std::string_view, 11> encoding_names{
    "srgb", "linear", "display-p3", "rec2020", "pq", "hlg", "acescg", "ycbcr", "lab", "hsv", "data"};

/// Throws a `UsageError` unless `name` is one of `encoding_names`.
Colour parse_encoding(std::string_view name);

/// Returns the entry of `encoding_names` that matches `colour`, if there is one. Peak luminance is ignored.
std::optional<std::string_view> encoding_name(Colour colour);

/// A name for display, such as "sRGB", "PQ, Rec. 2020, 1000 nits", "data", or a profile's own name.
std::string name_of(Colour colour);
std::string_view name_of(Primaries primaries);
std::string_view name_of(Transfer transfer);

/// The code points of ITU-T H.273, which video, PNG, HEIC and AVIF share.
struct Cicp {
  int primaries = 2;
  int transfer = 2;
};

/// Unspecified and unknown codes are treated as sRGB, except that with PQ or HLG the primaries default to Rec. 2020.
Colour colour_of(Cicp codes);
std::optional<Cicp> cicp_of(Colour colour);

}  // namespace tt
