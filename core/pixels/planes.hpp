// Reads pixels in any external layout (strided, planar or YUV), on the host or in a kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/pixels/number.hpp"
#include "core/pixels/yuv.hpp"

namespace tt {

/// The address and strides of one channel's samples. Strides are in bytes, and may be negative. No alignment is
/// required.
struct Plane {
  unsigned char* first = nullptr;
  std::ptrdiff_t x_stride = 0;
  std::ptrdiff_t y_stride = 0;

  TT_HD unsigned char* at(int x, int y) const { return first + y * y_stride + x * x_stride; }

  // On the device, nvcc would merge a memcpy with the aligned load in the other branch, and so fault on a misaligned
  // address. It does not merge volatile byte loads.
  template <class T>
  TT_HD T load(int x, int y) const {
    T value;
#ifdef __CUDA_ARCH__
    if (reinterpret_cast<std::uintptr_t>(at(x, y)) % sizeof(T) == 0) return *reinterpret_cast<const T*>(at(x, y));
    const volatile unsigned char* const bytes = at(x, y);
    for (int i = 0; i < sizeof(T); ++i) reinterpret_cast<unsigned char*>(&value)[i] = bytes[i];
#else
    memcpy(&value, at(x, y), sizeof(T));
#endif
    return value;
  }
};

TT_HD float lerped(float a, float b, float share) { return a + (b - a) * share; }

/// Chroma subsampling and siting along one axis.
struct ChromaAxis {
  int step = 2;         ///< The number of pixels per chroma sample.
  float site = 0.5F;    ///< The chroma sample's position, from 0 at the first pixel that it covers to 1 at the last.
  bool fields = false;  ///< Interlaced: even and odd lines are separate fields, each with its own chroma.

  struct Taps {
    int first;
    int second;
    float share;  ///< The interpolation weight of `second`.
  };

  /// Returns the two chroma samples to interpolate between for pixel `i`, on an axis of `length` pixels.
  TT_HD Taps taps(int i, int length) const {
    const int count = divide_up(length, step);
    const int apart = fields && step == 2 && count > 1 ? 2 : 1;
    const int field = i % apart;
    const float start = (site * static_cast<float>(step - 1) + static_cast<float>(field)) / static_cast<float>(apart);
    const int line = i / apart;
    const float place = (static_cast<float>(line) - start) / static_cast<float>(step);
    const auto sample = [&](float k) {
      return apart * clamped(static_cast<int>(k), 0, (count - 1 - field) / apart) + field;
    };
    return {sample(floorf(place)), sample(floorf(place) + 1), place - floorf(place)};
  }
};

/// How to convert planes of Y', Cb and Cr to RGB.
struct YuvPlanes {
  YuvMatrix matrix;
  ChromaAxis across;
  ChromaAxis down;
  /// Chroma is interpolated, as for video. Otherwise it is replicated, as OpenCV does for raw buffers.
  bool smooth = false;
  int low_bits = 0;  ///< The number of padding bits below the value in each sample, such as 6 for P010.
};

/// A frame's planes as plain data, which can be passed to a kernel.
struct Planes {
  Plane at[4];
  int channels;
  Number number;
  bool is_yuv;
  YuvPlanes yuv;
  int width;
  int height;

  /// Reads a pixel. Its channels fill the result in order, and the remaining components are 1. `T` is the C++ type of
  /// `number`.
  template <class T>
  TT_HD Rgba read(int x, int y) const {
    constexpr bool fraction = std::is_same_v<T, unsigned char> || std::is_same_v<T, unsigned short>;
    if constexpr (fraction) {
      if (is_yuv) return yuv.matrix.to_rgb(code<T>(0, x, y), chroma<T>(1, x, y), chroma<T>(2, x, y));
    }
    const auto channel = [&](int i) {
      if constexpr (fraction || std::is_same_v<T, Half>) {
        return i < channels ? to_float(at[i].load<T>(x, y)) : 1.0F;
      } else {
        return i < channels ? static_cast<float>(at[i].load<T>(x, y)) : 1.0F;
      }
    };
    return {channel(0), channel(1), channel(2), channel(3)};
  }

  template <class T>
  TT_HD float code(int plane, int x, int y) const {
    return static_cast<float>(at[plane].load<T>(x, y)) / static_cast<float>(1 << yuv.low_bits);
  }

  template <class T>
  TT_HD float chroma(int plane, int x, int y) const {
    if (!yuv.smooth) return code<T>(plane, x / yuv.across.step, y / yuv.down.step);
    const ChromaAxis::Taps across = yuv.across.taps(x, width);
    const ChromaAxis::Taps down = yuv.down.taps(y, height);
    const auto column = [&](int i) {
      return lerped(code<T>(plane, i, down.first), code<T>(plane, i, down.second), down.share);
    };
    return lerped(column(across.first), column(across.second), across.share);
  }
};

}  // namespace tt
