#pragma once

#include <algorithm>

#include "core/pixels/array_layout.hpp"
#include "texeltap/image.hpp"

namespace tt::test {

/// A struct with the members of a DLPack `DLTensor`.
struct FakeTensor {
  void* data;
  int ndim;
  struct {
    int code, bits, lanes;
  } dtype;
  const std::int64_t* shape;
  const std::int64_t* strides;
  std::size_t byte_offset;
};

/// Describes the array whose first element is at `first` through the public API.
inline texeltap::Image image_of(const ArrayLayout& layout, void* first) {
  constexpr std::array codes{1, 1, 2, 2, 2, 1, 1, 0, 0, 0, 0, 4};
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> strides;
  for (const auto& [size, stride] : layout.axes) {
    shape.push_back(size);
    strides.push_back(stride / size_of(layout.number));
  }
  const texeltap::Image image(FakeTensor{first,
                                         static_cast<int>(shape.size()),
                                         {codes.at(static_cast<int>(layout.number)), 8 * size_of(layout.number), 1},
                                         shape.data(),
                                         strides.data(),
                                         0});
  return image.as(name_of(layout.likely_order())).as(layout.bgr ? "bgr" : "rgb");
}

inline ArrayLayout dense_layout(Number number, Axes order, const std::vector<long long>& shape) {
  ArrayLayout layout{number, std::vector<ArrayAxis>(shape.size()), order};
  long long stride = size_of(number);
  for (std::size_t i = shape.size(); i-- > 0; stride *= shape[i]) layout.axes[i] = {shape[i], stride};
  return layout;
}

}  // namespace tt::test
