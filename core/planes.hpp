// Reading pixels that lie in a foreign layout, on the host or in a kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/number.hpp"
#include "core/yuv.hpp"

namespace tt {

/// Where one channel's samples lie. Strides are in bytes, and may be negative. Nothing need be aligned.
struct Plane {
  unsigned char* first = nullptr;
  std::ptrdiff_t x_stride = 0;
  std::ptrdiff_t y_stride = 0;

  TT_HD unsigned char* at(int x, int y) const { return first + y * y_stride + x * x_stride; }

  // nvcc would merge a memcpy with the aligned access beside it, and so fault. Volatile bytes it leaves alone.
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

/// For planes of Y', Cb and Cr, the last two of half the width. Codes fill a sample's high bits.
struct YuvPlanes {
  YuvMatrix matrix;
  bool half_height = true;
  bool smooth = false;  ///< Chroma is interpolated, which only a GPU does. Otherwise it is repeated, as in OpenCV.
};

/// A frame's planes as plain data.
struct Planes {
  Plane at[4];
  int channels;
  Number number;
  bool is_yuv;
  YuvPlanes yuv;

  /// The channels from the left, and 1 after them. `T` is the type of `number`.
  template <class T>
  TT_HD Rgba read(int x, int y) const {
    constexpr bool fraction = std::is_same_v<T, unsigned char> || std::is_same_v<T, unsigned short>;
    if constexpr (fraction) {
      if (const int row = yuv.half_height ? y / 2 : y; is_yuv)
        return yuv.matrix.to_rgb(code<T>(0, x, y), code<T>(1, x / 2, row), code<T>(2, x / 2, row));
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
    return static_cast<float>(at[plane].load<T>(x, y)) / (sizeof(T) == 1 ? 1 : 64);
  }
};

}  // namespace tt
