#pragma once

#include "core/pixels/format.hpp"

namespace tt {

/// Strides in bytes, for memory that is not a single image in the stored (interleaved) layout. Any may be negative or
/// zero.
struct Strides {
  long long column = 0;
  long long channel = 0;
  long long entry = 0;        ///< Along the batch axis, or along the inner one if there are two.
  long long outer_entry = 0;  ///< Along the outer batch axis.
  int inner_entries = 1;
};

/// A non-owning view of pixels that a back end can access. The origin is at the top left.
///
/// On the CPU, `data` is set. On a GPU, `texture` is set, and reads any format as floats. So is either `data` or, for a
/// GL texture or a CUDA array, `surface`. GPU rows are 16-byte aligned. Generated kernels also accept a view that has
/// `data` and `strides` but no texture.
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

  /// Returns a sub-rectangle. The view must have `data`.
  TT_HD ImageView part(int x, int y, int width, int height) const {
    return {desc.with_size(width, height), data + y * pitch + 1LL * x * desc.format.pixel_size(), pitch};
  }

  /// Returns a view of the same memory with another description, which must have the same size and storage format.
  TT_HD ImageView as(const ImageDesc& other) const { return {other, data, pitch, texture, surface, strides}; }
};

}  // namespace tt
