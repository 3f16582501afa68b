// Typed views for your own kernels, whose coordinates count pixels. It needs C++20, and no library.
#pragma once

#include <stdexcept>
#include <string>

#include "texeltap/core/cuda/typed_views.hpp"

namespace texeltap {

/// `Texel<T, N>` has `channel[N]`, for an N of 1, 2 or 4. Pitched views also take any other type, such as `uchar3`.
using detail::Half, detail::Texel;

/// Each has `width`, `height` and `read(x, y)`, and all but a texture `write(x, y, texel)`. They are trivially
/// copyable, so a kernel can take any number of them in one struct.
///
///   PitchedView<T>{data, pitch, width, height}
///   TextureView<T>{texture_object, width, height}    of one that gives its elements unscaled
///   SurfaceView<T>{surface_object, width, height}
using detail::PitchedView, detail::SurfaceView, detail::TextureView;

/// Of anything shaped like OpenCV's `GpuMat`. Throws `std::invalid_argument` unless its pixels have the size of `T`.
template <class T>
PitchedView<T> pitched(const auto& mat) {
  if (mat.elemSize() != sizeof(T)) {
    throw std::invalid_argument("a view of " + std::to_string(sizeof(T)) +
                                "-byte pixels was asked of an image that has " + std::to_string(mat.elemSize()));
  }
  return {mat.data, static_cast<long long>(static_cast<std::size_t>(mat.step)), mat.cols, mat.rows};
}

}  // namespace texeltap
