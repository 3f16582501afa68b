// Describes an image's size, pixel format, alpha and colour, independently of its memory.
#pragma once

#include "core/pixels/colour.hpp"

namespace tt {

enum class Sample : unsigned char { u8, u16, f16, f32 };

TT_HD constexpr int size_of(Sample sample) {
  if (sample == Sample::u8) return 1;
  return sample == Sample::f32 ? 4 : 2;
}

TT_HD constexpr bool is_float(Sample sample) { return sample == Sample::f16 || sample == Sample::f32; }

struct Format {
  Sample sample = Sample::u8;
  unsigned char channels = 4;

  /// Three channels are stored as four, with the fourth set to 1, because textures and surfaces have no three-channel
  /// formats.
  TT_HD constexpr int stored_channels() const { return channels == 3 ? 4 : channels; }
  TT_HD constexpr int pixel_size() const { return stored_channels() * size_of(sample); }
  TT_HD constexpr bool stored_like(Format other) const {
    return sample == other.sample && stored_channels() == other.stored_channels();
  }
  constexpr bool operator==(const Format&) const = default;
};

/// The meaning of the last channel of a two- or four-channel image. `opaque` is an alpha known to be 1 everywhere,
/// which lets filters skip alpha weighting.
enum class Alpha : unsigned char { none, opaque, straight, premultiplied };

/// How an image's channels fill an `Rgba`.
enum class Lanes : unsigned char {
  gray,        // v v v 1
  gray_alpha,  // v v v a
  pair,        // x y 0 1
  rgb,         // r g b 1
  rgba,        // r g b a
  four,        // four channels of data
};

struct ImageDesc {
  int width = 0;
  int height = 0;
  Format format{};
  Alpha alpha = Alpha::none;
  Colour colour{};

  TT_HD constexpr long long pixels() const { return static_cast<long long>(width) * height; }
  TT_HD constexpr long long row_size() const { return static_cast<long long>(width) * format.pixel_size(); }
  TT_HD constexpr long long byte_size() const { return row_size() * height; }
  TT_HD constexpr bool transparent() const { return alpha == Alpha::straight || alpha == Alpha::premultiplied; }
  TT_HD constexpr bool same_size(const ImageDesc& other) const {
    return width == other.width && height == other.height;
  }
  /// Whether the two images have the same size and storage format, so that memory allocated for one can hold the other.
  TT_HD constexpr bool stored_like(const ImageDesc& other) const {
    return same_size(other) && format.stored_like(other.format);
  }

  TT_HD constexpr Lanes lanes() const {
    if (transparent()) return format.channels == 2 ? Lanes::gray_alpha : Lanes::rgba;
    if (alpha == Alpha::opaque) return format.channels == 2 ? Lanes::gray : Lanes::rgb;
    if (format.channels < 3) return format.channels == 1 ? Lanes::gray : Lanes::pair;
    return format.channels == 3 ? Lanes::rgb : Lanes::four;
  }

  TT_HD constexpr bool gray() const { return lanes() <= Lanes::gray_alpha; }

  /// Whether the image is a vector field, such as optical flow: two floating-point channels with no alpha.
  TT_HD constexpr bool holds_vectors() const { return lanes() == Lanes::pair && is_float(format.sample); }

  TT_HD constexpr ImageDesc with_sample(Sample sample) const {
    ImageDesc changed = *this;
    changed.format.sample = sample;
    return changed;
  }
  TT_HD constexpr ImageDesc with_size(int new_width, int new_height) const {
    return {new_width, new_height, format, alpha, colour};
  }
  TT_HD constexpr ImageDesc with_channels(int channels, Alpha new_alpha = Alpha::none) const {
    return {width, height, {format.sample, static_cast<unsigned char>(channels)}, new_alpha, colour};
  }
  constexpr bool operator==(const ImageDesc&) const = default;
};

}  // namespace tt
