// Non-owning descriptions of the caller's images. This header needs C++17, and no CUDA, OpenCV or DLPack header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// With a different ABI for std::string or std::vector, a program would link and then pass garbage to the library.
#if !defined(__GLIBCXX__) || !_GLIBCXX_USE_CXX11_ABI || defined(_GLIBCXX_DEBUG)
#error "texeltap needs libstdc++ with _GLIBCXX_USE_CXX11_ABI=1, and without _GLIBCXX_DEBUG"
#endif

#define TEXELTAP_API __attribute__((visibility("default")))

struct CUstream_st;
struct cudaArray;

namespace texeltap {

/// A `cudaStream_t`.
using Stream = CUstream_st*;

/// A pitched image in device or host memory. texeltap detects which of the two `data` points to.
struct Buffer {
  const void* data = nullptr;
  int width = 0;
  int height = 0;
  std::size_t pitch = 0;  ///< The row pitch in bytes. 0 means that rows have no padding.

  /// The pixel format. It is a channel order (gray, rg, rgb, bgr, rgba or bgra), then a sample type (8, 16, 16f or
  /// 32f), then optionally -planar, as in "bgr8-planar". Or it is one of the YUV formats nv12, i420, yuyv and p010.
  std::string_view layout = "rgba8";
};

namespace detail {

struct Description {
  const void* data = nullptr;
  cudaArray* array = nullptr;
  std::vector<std::int64_t> shape;
  /// Strides in elements. Empty for a contiguous array, or for contiguous rows that are `pitch` bytes apart.
  std::vector<std::int64_t> strides;
  std::size_t pitch = 0;
  std::string layout;  ///< The pixel format, if the image is a `Buffer`.
  /// OpenCV's depth code. If it is -1, `code`, `bits` and `lanes` give the element type, as in DLPack.
  int opencv_depth = -1;
  int code = 0;
  int bits = 0;
  int lanes = 1;
  int device_type = 0;  ///< The DLPack device type, or 0 if it is not stated.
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

/// A non-owning reference to an image or a batch of images. It is validated only when it is used.
class Image {
 public:
  Image(const Buffer& buffer) {
    description_.data = buffer.data;
    description_.shape = {buffer.height, buffer.width};
    description_.pitch = buffer.pitch;
    description_.layout = buffer.layout;
  }

  /// Refers to a CUDA array (`cudaArray_t`).
  Image(cudaArray* array) { description_.array = array; }

  /// Refers to an OpenCV `Mat` or `GpuMat`, or any type with the same members. The channel order is taken to be BGR.
  template <class Mat, class = decltype(std::declval<Mat>().cols)>
  Image(const Mat& mat) {
    description_.data = mat.data;
    description_.shape = {mat.rows, mat.cols, mat.channels()};
    description_.pitch = static_cast<std::size_t>(mat.step);
    description_.opencv_depth = mat.depth();
    description_.orders = {"hwc", "bgr"};
  }

  /// Refers to a DLPack `DLTensor` of shape HW, HWC or CHW. Any leading axes are batch dimensions.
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

  /// Returns a copy of this reference with an explicit order: "rgb" or "bgr" for the channels, or "hwc", "chw" or "nhw"
  /// for a tensor's last axes. For `show`, `order` may also be a colour encoding, such as "linear" or "pq".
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
