// Primaries, profiles and the names of encodings, on the host.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/colour_transform.hpp"

namespace tt {

/// CIE x and y of red, green, blue and white.
using Chromaticities = std::array<std::array<double, 2>, 4>;
using Matrix3 = std::array<std::array<double, 3>, 3>;

/// What `Colour::space` stands for. Each different one is kept until the process ends, so that an image's description
/// can stay a small value.
struct ColourSpace {
  std::string name;
  Chromaticities primaries{};
  std::optional<Curve> curve;  ///< None for a profile that a curve and a matrix do not describe.
  std::string icc;             ///< Empty if it came from other tags.
  bool gray = false;           ///< Of the ICC profile.

  bool operator==(const ColourSpace&) const = default;
};

const ColourSpace& space_of(Colour colour);
Colour profiled(const ColourSpace& space);

/// Known primaries get their name. Throws an `Error` for ones that span no colours.
Colour described(const Chromaticities& primaries, Transfer transfer);

/// The same with any curve.
Colour described(const Chromaticities& primaries, const Curve& curve);

Chromaticities primaries_of(Colour colour);
Curve curve_of(Colour colour);

/// The primaries, under D65, of a matrix from linear RGB to linear sRGB.
Chromaticities primaries_of(const Matrix3& to_srgb);

/// For an image of grey, or of colour. One of grey has no primaries, and a profile is for one or the other.
Colour suited_to(Colour colour, bool gray);

/// Whether values have to change on the way from one to the other. Data never does.
bool needs_conversion(Colour from, Colour to);

inline constexpr std::array<std::string_view, 11> encoding_names{
    "srgb", "linear", "display-p3", "rec2020", "pq", "hlg", "acescg", "ycbcr", "lab", "hsv", "data"};

/// Throws a `UsageError` unless it is one of `encoding_names`.
Colour parse_encoding(std::string_view name);

/// One of `encoding_names`, if any fits but for the peak.
std::optional<std::string_view> encoding_name(Colour colour);

/// "sRGB", "PQ, Rec. 2020, 1000 nits", "data", or a profile's own name.
std::string name_of(Colour colour);
std::string_view name_of(Primaries primaries);
std::string_view name_of(Transfer transfer);

/// The code points of ITU-T H.273, which video, PNG, HEIC and AVIF share.
struct Cicp {
  int primaries = 2;
  int transfer = 2;
};

/// Unspecified and unknown codes count as sRGB's, or with PQ and HLG as Rec. 2020's primaries.
Colour colour_of(Cicp codes);
std::optional<Cicp> cicp_of(Colour colour);

}  // namespace tt
