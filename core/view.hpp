#pragma once

#include "core/format.hpp"

namespace tt {

/// Pixels that a back end can reach, origin top left. It owns nothing.
///
/// On the CPU it has `data`. On a GPU it has `texture`, which reads any format as floats, and either `data` or, for a
/// GL texture or a CUDA array, `surface`. Rows start on 16-byte boundaries there.
struct ImageView {
  ImageDesc desc{};
  unsigned char* data = nullptr;
  long long pitch = 0;
  unsigned long long texture = 0;
  unsigned long long surface = 0;

  template <class Stored>
  TT_HD Stored* row(int y) const {
    return reinterpret_cast<Stored*>(data + y * pitch);
  }

  /// A rectangle of an image that has `data`.
  TT_HD ImageView part(int x, int y, int width, int height) const {
    return {desc.with_size(width, height), data + y * pitch + 1LL * x * desc.format.pixel_size(), pitch};
  }

  /// The same memory under other tags. `other` must be stored like this image.
  TT_HD ImageView as(const ImageDesc& other) const { return {other, data, pitch, texture, surface}; }
};

}  // namespace tt
