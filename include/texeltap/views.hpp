// Typed image views for your own CUDA kernels. Coordinates are in pixels. This header needs C++20, and no library.
#pragma once

#include <stdexcept>
#include <string>

#include "texeltap/core/cuda/typed_views.hpp"

namespace texeltap {

/// `Texel<T, N>` is a pixel with the member `channel[N]`, where N is 1, 2 or 4. `PitchedView` also accepts any other
/// pixel type, such as `uchar3`.
using detail::Half, detail::Texel;

/// Every view has `width`, `height` and `read(x, y)`, and all but `TextureView` have `write(x, y, texel)`. Views are
/// trivially copyable, so a kernel can take any number of them in one struct. A `TextureView` needs a texture object
/// that returns its elements unnormalised.
///
///   PitchedView<T>{data, pitch, width, height}
///   TextureView<T>{texture_object, width, height}
///   SurfaceView<T>{surface_object, width, height}
using detail::PitchedView, detail::SurfaceView, detail::TextureView;

/// Returns a view of an OpenCV `GpuMat`, or of any type with the same members. Throws `std::invalid_argument` unless
/// its pixel size is `sizeof(T)`.
template <class T>
PitchedView<T> pitched(const auto& mat) {
  if (mat.elemSize() != sizeof(T)) {
    throw std::invalid_argument("a view of " + std::to_string(sizeof(T)) +
                                "-byte pixels was asked of an image that has " + std::to_string(mat.elemSize()));
  }
  return {mat.data, static_cast<long long>(static_cast<std::size_t>(mat.step)), mat.cols, mat.rows};
}

}  // namespace texeltap
