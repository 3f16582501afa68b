// What an image's stored values mean as colour. Filters work on the stored values, and hand this on.
#pragma once

#include "core/portable.hpp"

namespace tt {

enum class Primaries : unsigned char { bt709, display_p3, bt2020, aces_ap1 };
enum class Transfer : unsigned char { srgb, linear, pq, hlg };

struct Colour {
  enum class Kind : unsigned char {
    described,  ///< By the other members.
    profiled,   ///< By the ICC profile of the picture that it was read from.
    data,       ///< They are no colour.
  };
  Kind kind = Kind::described;
  Primaries primaries = Primaries::bt709;
  Transfer transfer = Transfer::srgb;
  unsigned short peak_nits = 0;  ///< 0 if it is not known.

  TT_HD constexpr bool linear() const { return kind == Kind::described && transfer == Transfer::linear; }
  constexpr bool operator==(const Colour&) const = default;
};

inline constexpr Colour linear_srgb{.transfer = Transfer::linear};

}  // namespace tt
