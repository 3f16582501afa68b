// Detects loss of precision. Filters compute in f32, which represents every integer exactly only up to 2^24.
#pragma once

#include <string_view>

#include "core/pixels/array_layout.hpp"

namespace tt {

/// Whether this is an integer type with values that f32 cannot represent exactly.
constexpr bool is_wide_integer(Number number) {
  return is_count(number) && number != Number::i8 && number != Number::i16;
}

/// Whether f32 represents `value` exactly, which is so if it has at most 24 significant bits.
template <class Integer>
TT_HD bool fits_float(Integer value) {
  const auto bits = static_cast<unsigned long long>(value);
  const unsigned long long magnitude = value < 1 ? 0 - bits : bits;
  return magnitude >> 24 < (magnitude & (0 - magnitude)) || magnitude == 0;
}

/// Whether converting to f32 would change any integer of this array, which must be in host memory.
bool rounds_integers(const ArrayLayout& layout, const void* first);

/// Reads one sample of type `number` without rounding. A long double represents every such type exactly.
long double exact_sample(Number number, const void* sample);

/// Throws if converting the frame to f32 has changed any of its integers. `name` identifies the frame in the message.
void refuse_rounded(std::string_view name, const Frame& frame);

}  // namespace tt
