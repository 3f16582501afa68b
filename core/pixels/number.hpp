#pragma once

#include "core/pixels/texel.hpp"

namespace tt {

/// The element types that files and callers' arrays may have. The first four are stored unchanged, and are in the order
/// of `Sample`. The others are converted to f32 without normalisation. These values are part of the `show` protocol, so
/// add new ones at the end.
enum class Number : unsigned char { u8, u16, f16, f32, f64, u32, u64, i8, i16, i32, i64, bf16 };

TT_HD constexpr Number as_number(Sample sample) { return static_cast<Number>(sample); }
TT_HD constexpr Sample stored_as(Number number) {
  return number < Number::f32 ? static_cast<Sample>(number) : Sample::f32;
}

/// Whether this is an unnormalised integer type. u8 and u16 are not: they are normalised to 0..1.
constexpr bool is_count(Number number) { return number >= Number::u32 && number <= Number::i64; }

struct Bfloat {
  unsigned short bits;
  TT_HD explicit operator float() const { return bits_as<float>(static_cast<unsigned>(bits) << 16); }
};

/// Converts to bfloat16, rounding to nearest with ties to even.
template <>
TT_HD Bfloat from_float<Bfloat>(float value) {
  const auto bits = bits_as<unsigned>(value);
  const bool nan = (bits & 0x7FFFFFFFU) > 0x7F800000U;
  return {static_cast<unsigned short>(nan ? 0x7FC0U : (bits + 0x7FFFU + (bits >> 16 & 1U)) >> 16)};
}

/// Calls `function` with a value of the C++ type that `number` names.
template <class Function>
decltype(auto) with_number_type(Number number, Function function) {
  switch (number) {
    case Number::u8: return function(static_cast<unsigned char>(0));
    case Number::u16: return function(static_cast<unsigned short>(0));
    case Number::f16: return function(Half{});
    case Number::f32: return function(0.0F);
    case Number::f64: return function(0.0);
    case Number::u32: return function(0U);
    case Number::u64: return function(0ULL);
    case Number::i8: return function(static_cast<signed char>(0));
    case Number::i16: return function(short{});
    case Number::i32: return function(0);
    case Number::i64: return function(0LL);
    default: return function(Bfloat{});
  }
}

inline int size_of(Number number) {
  return with_number_type(number, [](auto value) { return static_cast<int>(sizeof(value)); });
}

}  // namespace tt
