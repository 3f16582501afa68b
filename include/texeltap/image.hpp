// How a program names its own pixels to texeltap. It needs C++17, and no header of CUDA, OpenCV or DLPack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// With another layout of std::string or std::vector, a program would link and then pass garbage.
#if !defined(__GLIBCXX__) || !_GLIBCXX_USE_CXX11_ABI || defined(_GLIBCXX_DEBUG)
#error "texeltap needs libstdc++ with _GLIBCXX_USE_CXX11_ABI=1, and without _GLIBCXX_DEBUG"
#endif

#define TEXELTAP_API __attribute__((visibility("default")))

struct CUstream_st;
struct cudaArray;

namespace texeltap {

/// A `cudaStream_t`.
using Stream = CUstream_st*;

/// Device or host memory. texeltap finds out which.
struct Buffer {
  const void* data = nullptr;
  int width = 0;
  int height = 0;
  std::size_t pitch = 0;  ///< In bytes. 0 means no padding.

  /// gray, rg, rgb, bgr, rgba or bgra, then 8, 16, 16f or 32f, and optionally -planar; or nv12, i420, yuyv or p010.
  std::string_view layout = "rgba8";
};

namespace detail {

struct Description {
  const void* data = nullptr;
  cudaArray* array = nullptr;
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> strides;  ///< In elements. Empty for dense rows of `pitch` bytes, or a dense array.
  std::size_t pitch = 0;
  std::string layout;     ///< A `Buffer`'s.
  int opencv_depth = -1;  ///< Or else the three below, as in DLPack.
  int code = 0;
  int bits = 0;
  int lanes = 1;
  int device_type = 0;  ///< DLPack's, or 0 if it is not stated.
  std::vector<std::string> orders;
};

template <class Tensor>
auto device_type_of(const Tensor& tensor, int /*preferred*/) -> decltype(static_cast<int>(tensor.device.device_type)) {
  return static_cast<int>(tensor.device.device_type);
}

template <class Tensor>
int device_type_of(const Tensor& /*tensor*/, long /*otherwise*/) {
  return 0;
}

}  // namespace detail

/// Refers to pixels, and owns none. Nothing is checked until it is used.
class Image {
 public:
  Image(const Buffer& buffer) {
    description_.data = buffer.data;
    description_.shape = {buffer.height, buffer.width};
    description_.pitch = buffer.pitch;
    description_.layout = buffer.layout;
  }

  /// A `cudaArray_t`.
  Image(cudaArray* array) { description_.array = array; }

  /// Anything shaped like OpenCV's `Mat` or `GpuMat`. Its colours are in BGR order.
  template <class Mat, class = decltype(std::declval<Mat>().cols)>
  Image(const Mat& mat) {
    description_.data = mat.data;
    description_.shape = {mat.rows, mat.cols, mat.channels()};
    description_.pitch = static_cast<std::size_t>(mat.step);
    description_.opencv_depth = mat.depth();
    description_.orders = {"hwc", "bgr"};
  }

  /// A `DLTensor`, of the shape HW, HWC or CHW. Any axes before those are a batch.
  template <class Tensor, class = decltype(std::declval<Tensor>().byte_offset), class = void>
  Image(const Tensor& tensor) {
    description_.data = static_cast<const char*>(tensor.data) + tensor.byte_offset;
    description_.shape.assign(tensor.shape, tensor.shape + tensor.ndim);
    if (tensor.strides != nullptr) description_.strides.assign(tensor.strides, tensor.strides + tensor.ndim);
    description_.code = tensor.dtype.code;
    description_.bits = tensor.dtype.bits;
    description_.lanes = tensor.dtype.lanes;
    description_.device_type = detail::device_type_of(tensor, 0);
  }

  /// The same with an order stated: "rgb" or "bgr" for colours, and "hwc", "chw" or "nhw" for a tensor's last axes.
  /// For `show`, it may also be a colour encoding, such as "linear" or "pq".
  Image as(std::string_view order) const {
    Image changed = *this;
    changed.description_.orders.emplace_back(order);
    return changed;
  }

 private:
  friend struct Describer;
  detail::Description description_;
};

}  // namespace texeltap
