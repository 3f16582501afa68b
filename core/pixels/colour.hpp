// An image's colour encoding. Filters work on the stored values, and pass the encoding on to their results.
#pragma once

#include "core/portable.hpp"

namespace tt {

enum class Primaries : unsigned char {
  bt709,
  display_p3,
  bt2020,
  aces_ap1,
  aces_ap0,
  bt601_625,
  bt601_525,
  dci_p3,
  other
};

/// The transfer function. SDR video's curves are treated as sRGB. In linear light, 1 is reference white, which is 203
/// nits in PQ and HLG.
enum class Transfer : unsigned char { srgb, linear, pq, hlg };

/// The colour model. YCbCr, Lab and HSV are derived from sRGB, and are displayed and saved as non-colour data.
enum class Model : unsigned char { rgb, ycbcr, lab, hsv };

struct Colour {
  enum class Kind : unsigned char {
    described,  ///< Defined by `primaries` and `transfer`.
    profiled,   ///< Defined by the profile that `space` identifies.
    data,       ///< Non-colour data, unless `model` names a colour model.
  };
  Kind kind = Kind::described;
  Primaries primaries = Primaries::bt709;
  Transfer transfer = Transfer::srgb;
  Model model = Model::rgb;
  unsigned short peak_nits = 0;  ///< The peak luminance, or 0 if it is not known.
  /// Identifies the `ColourSpace` of a profile or of `Primaries::other`. See core/pixels/colour_space.hpp.
  unsigned short space = 0;

  TT_HD constexpr bool is_data() const { return kind == Kind::data; }
  TT_HD constexpr bool linear() const { return kind == Kind::described && transfer == Transfer::linear; }
  TT_HD constexpr bool hdr() const { return kind == Kind::described && transfer >= Transfer::pq; }
  constexpr bool operator==(const Colour&) const = default;
};

inline constexpr Colour linear_srgb{.transfer = Transfer::linear};
inline constexpr Colour plain_data{.kind = Colour::Kind::data};

}  // namespace tt
