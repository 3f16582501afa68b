// What an image's stored values mean as colour. Filters work on the stored values, and hand this on.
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

/// SDR video's curves count as sRGB's. In linear light, 1 is white, which is 203 nits in PQ and HLG.
enum class Transfer : unsigned char { srgb, linear, pq, hlg };

/// The last three are made from sRGB. They are shown and saved as data.
enum class Model : unsigned char { rgb, ycbcr, lab, hsv };

struct Colour {
  enum class Kind : unsigned char {
    described,  ///< By its primaries and its transfer curve.
    profiled,   ///< By its `space`.
    data,       ///< They are no colour, unless `model` says so.
  };
  Kind kind = Kind::described;
  Primaries primaries = Primaries::bt709;
  Transfer transfer = Transfer::srgb;
  Model model = Model::rgb;
  unsigned short peak_nits = 0;  ///< 0 if it is not known.
  unsigned short space = 0;      ///< Of a profile or of `Primaries::other`. See core/colour_space.hpp.

  TT_HD constexpr bool is_data() const { return kind == Kind::data; }
  TT_HD constexpr bool linear() const { return kind == Kind::described && transfer == Transfer::linear; }
  TT_HD constexpr bool hdr() const { return kind == Kind::described && transfer >= Transfer::pq; }
  constexpr bool operator==(const Colour&) const = default;
};

inline constexpr Colour linear_srgb{.transfer = Transfer::linear};
inline constexpr Colour plain_data{.kind = Colour::Kind::data};

}  // namespace tt
