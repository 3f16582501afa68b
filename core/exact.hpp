// Filters work in f32, which holds every integer only up to 2^24.
#pragma once

#include <string_view>

#include "core/array_layout.hpp"

namespace tt {

/// Whether f32 can fail to hold an integer of this type.
constexpr bool is_wide_integer(Number number) {
  return is_count(number) && number != Number::i8 && number != Number::i16;
}

/// It does if the integer has at most 24 significant bits.
template <class Integer>
TT_HD bool fits_float(Integer value) {
  const auto bits = static_cast<unsigned long long>(value);
  const unsigned long long magnitude = value < 1 ? 0 - bits : bits;
  return magnitude >> 24 < (magnitude & (0 - magnitude)) || magnitude == 0;
}

/// Whether f32 would change an integer of this array in host memory.
bool rounds_integers(const ArrayLayout& layout, const void* first);

/// A sample of a frame whose planes hold `number`. A long double has room for every one of them.
long double exact_sample(Number number, const void* sample);

/// Throws if the frame has integers that f32 has changed. `name` says whose they are.
void refuse_rounded(std::string_view name, const Frame& frame);

}  // namespace tt
