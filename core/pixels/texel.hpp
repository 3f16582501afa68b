// Stored pixels, and their conversion to and from `Rgba`.
#pragma once

#include "core/pixels/format.hpp"
#include "core/pixels/rgba.hpp"

namespace tt {

struct Half {
  unsigned short bits;
  constexpr bool operator==(const Half&) const = default;
};

template <class T>
inline constexpr Sample sample_of = sizeof(T) == 1 ? Sample::u8 : Sample::u16;
template <>
inline constexpr Sample sample_of<Half> = Sample::f16;
template <>
inline constexpr Sample sample_of<float> = Sample::f32;

/// One stored pixel: 1, 2 or 4 channels of `unsigned char`, `unsigned short`, `Half` or `float`.
template <class T, int Channels>
struct alignas(sizeof(T) * Channels) Texel {
  using Channel = T;
  static constexpr int channels = Channels;
  static constexpr Format format{sample_of<T>, Channels};
  T channel[Channels];
  constexpr bool operator==(const Texel&) const = default;
};

/// Calls `function` with a value of the channel type that `sample` names.
template <class Function>
TT_HD decltype(auto) with_sample_type(Sample sample, Function function) {
  if (sample == Sample::u8) return function(static_cast<unsigned char>(0));
  if (sample == Sample::f32) return function(0.0F);
  if (sample == Sample::f16) return function(Half{});
  return function(static_cast<unsigned short>(0));
}

/// Calls `function` with a value of the `Texel` type that stores `format`.
template <class Function>
TT_HD decltype(auto) with_texel_type(Format format, Function function) {
  return with_sample_type(format.sample, [&](auto channel) {
    using T = decltype(channel);
    if (format.channels > 2) return function(Texel<T, 4>{});
    if (format.channels == 1) return function(Texel<T, 1>{});
    return function(Texel<T, 2>{});
  });
}

/// Added to a float in 0..2^23, this leaves the nearest integer in the low bits.
inline constexpr float integer_bias = 8388608.0F;

TT_HD float to_float(float value) { return value; }
TT_HD float to_float(unsigned char value) { return static_cast<float>(value) / 255.0F; }
TT_HD float to_float(unsigned short value) { return static_cast<float>(value) / 65535.0F; }

TT_HD float to_float(Half value) {
#ifdef __CUDA_ARCH__
  float result;
  asm("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"(value.bits));
  return result;
#else
  const unsigned magnitude = (value.bits & 0x7FFFU) << 13;
  const bool finite = magnitude < (0x7C00U << 13);
  const float result = finite ? bits_as<float>(magnitude) * 0x1p112F : bits_as<float>(magnitude | 0x7F800000U);
  return (value.bits & 0x8000U) != 0 ? -result : result;
#endif
}

TT_HD Half to_half(float value) {
#ifdef __CUDA_ARCH__
  Half result;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(result.bits) : "f"(value));
  return result;
#else
  const float size = fabsf(value);
  const auto bits = bits_as<unsigned>(size);
  unsigned magnitude = 0x7E00;  // NaN
  if (size < 0x1p-14F) {
    magnitude = bits_as<unsigned>(size + 0.5F) - 0x3F000000U;  // The sum rounds to the spacing of subnormal halves.
  } else if (size < 65520.0F) {
    magnitude = (bits - 0x38000000U + 0xFFFU + ((bits >> 13) & 1U)) >> 13;
  } else if (size >= 65520.0F) {
    magnitude = 0x7C00;
  }
  return {static_cast<unsigned short>(magnitude | ((bits_as<unsigned>(value) >> 16) & 0x8000U))};
#endif
}

/// Converts a float to the sample type `T`, rounding to nearest. Integer types clamp to 0..1, and store NaN as 0. The
/// GPU uses a fused multiply-add here, so a value whose scaled product rounds to a tie may differ from the CPU's by one
/// level.
template <class T>
TT_HD T from_float(float value) {
  if constexpr (sample_of<T> == Sample::f32) {
    return value;
  } else if constexpr (sample_of<T> == Sample::f16) {
    return to_half(value);
  } else {
    constexpr float top = sizeof(T) == 1 ? 255.0F : 65535.0F;
    return static_cast<T>(bits_as<unsigned>(saturated(value) * top + integer_bias));
  }
}

/// Expands an image's channels, which are the leading components of `stored`, to RGBA as `lanes` specifies.
TT_HD Rgba spread(Rgba stored, Lanes lanes) {
  const bool gray = lanes <= Lanes::gray_alpha;
  const float blue = lanes == Lanes::pair ? 0.0F : stored.b;
  const float low_alpha = lanes == Lanes::gray_alpha ? stored.g : 1.0F;
  return {stored.r, gray ? stored.r : stored.g, gray ? stored.r : blue, lanes >= Lanes::rgba ? stored.a : low_alpha};
}

template <class T, int Channels>
TT_HD Rgba decode(Texel<T, Channels> texel, Lanes lanes) {
  float stored[4]{};
  TT_UNROLL
  for (int i = 0; i < Channels; ++i) stored[i] = to_float(texel.channel[i]);
  return spread({stored[0], stored[1], stored[2], stored[3]}, lanes);
}

template <class Stored>
TT_HD Stored encode(Rgba c, Lanes lanes) {
  using T = typename Stored::Channel;
  if constexpr (Stored::channels == 1) {
    return {{from_float<T>(c.r)}};
  } else if constexpr (Stored::channels == 2) {
    const float alpha = lanes == Lanes::gray ? 1.0F : c.a;
    return {{from_float<T>(c.r), from_float<T>(lanes == Lanes::pair ? c.g : alpha)}};
  } else {
    return {{from_float<T>(c.r), from_float<T>(c.g), from_float<T>(c.b), from_float<T>(lanes == Lanes::rgb ? 1 : c.a)}};
  }
}

}  // namespace tt
