#pragma once

#include "core/format.hpp"

namespace tt {

/// In bytes, for memory that is not one image in the stored layout. Any may be negative or zero.
struct Strides {
  long long column = 0;
  long long channel = 0;
  long long entry = 0;        ///< Along a batch's axis, or the inner of two.
  long long outer_entry = 0;  ///< Along the outer.
  int inner_entries = 1;
};

/// Pixels that a back end can reach, origin top left. It owns nothing.
///
/// On the CPU it has `data`. On a GPU it has `texture`, which reads any format as floats, and either `data` or, for a
/// GL texture or a CUDA array, `surface`. Rows start on 16-byte boundaries there. Generated kernels also take `data`
/// with `strides` and no texture.
struct ImageView {
  ImageDesc desc{};
  unsigned char* data = nullptr;
  long long pitch = 0;
  unsigned long long texture = 0;
  unsigned long long surface = 0;
  Strides strides{};

  template <class Stored>
  TT_HD Stored* row(int y) const {
    return reinterpret_cast<Stored*>(data + y * pitch);
  }

  /// A rectangle of an image that has `data`.
  TT_HD ImageView part(int x, int y, int width, int height) const {
    return {desc.with_size(width, height), data + y * pitch + 1LL * x * desc.format.pixel_size(), pitch};
  }

  /// The same memory under other tags. `other` must be stored like this image.
  TT_HD ImageView as(const ImageDesc& other) const { return {other, data, pitch, texture, surface, strides}; }
};

}  // namespace tt
