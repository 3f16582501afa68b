#include "library/describer.hpp"

#include <algorithm>

#include "core/pixels/colour_space.hpp"

namespace tt {
namespace {

using texeltap::detail::Description;

Number number_of(const Description& image) {
  using enum Number;
  // A bool is a byte of 0 or 1, so it reads as a signed one.
  constexpr std::array by_depth{u8, i8, u16, i16, i32, f32, f64, f16, bf16, i8, u64, i64, u32};
  if (image.opencv_depth >= std::ssize(by_depth))
    throw UsageError("OpenCV's depth {} is not known", image.opencv_depth);
  if (image.opencv_depth >= 0) return by_depth.at(image.opencv_depth);

  struct Type {
    int code;
    Number number;
  };
  constexpr std::array<Type, 13> types{{{0, i8},
                                        {0, i16},
                                        {0, i32},
                                        {0, i64},
                                        {1, u8},
                                        {1, u16},
                                        {1, u32},
                                        {1, u64},
                                        {2, f16},
                                        {2, f32},
                                        {2, f64},
                                        {4, bf16},
                                        {6, i8}}};
  const auto* const found = std::ranges::find_if(types, [&](Type type) {
    return type.code == image.code && 8 * size_of(type.number) == image.bits && image.lanes == 1;
  });
  if (found == types.end()) {
    throw UsageError(
        "its elements (DLPack code {}, {} bits, {} lanes) are not plain numbers or bools; convert it to float32",
        image.code, image.bits, image.lanes);
  }
  return found->number;
}

constexpr int dlpack_complex = 5;

/// Complex numbers get a last axis for their two parts.
ArrayLayout array_layout_of(const Description& image, bool complex) {
  ArrayLayout layout{complex ? number_of({.code = 2, .bits = image.bits / 2, .lanes = image.lanes}) : number_of(image)};
  for (const long long size : image.shape) layout.axes.push_back({size});
  if (share::extent_of(layout).high == 0) return layout;
  const long long element = (complex ? 2LL : 1LL) * size_of(layout.number);
  constexpr long long widest = 1LL << 50;  // It is refused later, and must not overflow first.
  // CuPy divides a negative stride by the element's size as if it were unsigned. Multiplying so gives it back.
  const auto in_bytes = [&](std::uint64_t stride) { return static_cast<long long>(stride * element); };
  long long dense = element;
  for (std::size_t i = layout.axes.size(); i-- > 0; dense *= layout.axes[i].size)
    layout.axes[i].stride = image.strides.empty() ? dense : std::clamp(in_bytes(image.strides[i]), -widest, widest);
  if (image.pitch != 0) layout.axes[0].stride = static_cast<long long>(std::min<std::size_t>(image.pitch, widest));
  if (complex) layout.axes.push_back({2, element / 2});
  return layout;
}

void take_order(ArrayLayout& layout, std::string_view order) {
  constexpr std::array<std::string_view, 5> orders{axes_names[0], axes_names[1], axes_names[2], "rgb", "bgr"};
  if (const std::size_t place = place_among("order", order, orders); place < axes_names.size()) {
    layout.order = static_cast<Axes>(place);
  } else {
    layout.bgr = order == "bgr";
  }
}

}  // namespace

RawLayout raw_layout_of(const texeltap::Buffer& buffer) {
  if (buffer.width < 1 || buffer.height < 1)
    throw UsageError("an image of {}x{} holds no pixels", buffer.width, buffer.height);
  return RawLayout::parse(fmt::format("{}x{}:{}:{}:0", buffer.width, buffer.height, buffer.layout, buffer.pitch));
}

}  // namespace tt

tt::share::Pixels texeltap::Describer::pixels_of(const Image& image) {
  if (image.description_.code == tt::dlpack_complex) tt::number_of(image.description_);  // It names the type.
  return pixels_of(image, {});
}

tt::share::Pixels texeltap::Describer::pixels_of(const Image& image, tt::share::Purpose purpose) {
  const detail::Description& given = image.description_;
  purpose.complex = given.code == tt::dlpack_complex;
  const bool no_rows = is_table(purpose.role) && std::ranges::count(given.shape, 0) > 0;
  tt::share::Pixels pixels{const_cast<void*>(given.data), given.array, {}, {}, std::move(purpose)};
  if (given.data == nullptr && given.array == nullptr && !no_rows)
    throw tt::UsageError("the image is empty: its pointer is null");
  std::vector<std::string_view> orders;
  for (const std::string& word : given.orders) {
    const auto* const encoding = std::ranges::find(tt::encoding_names, word);
    if (encoding == tt::encoding_names.end()) {
      orders.emplace_back(word);
      continue;
    }
    pixels.encoding = static_cast<tt::NamedEncoding>(encoding - tt::encoding_names.begin() + 1);
  }
  if (given.array == nullptr && given.opencv_depth < 0 && given.bits == 0 && given.shape.size() == 2) {
    if (!orders.empty()) throw tt::UsageError("a Buffer's layout gives its order, so as() takes only an encoding");
    pixels.layout = tt::raw_layout_of(
        {given.data, static_cast<int>(given.shape[1]), static_cast<int>(given.shape[0]), given.pitch, given.layout});
    return pixels;
  }
  tt::ArrayLayout layout = given.array != nullptr ? tt::share::layout_of_array(given.array)
                                                  : tt::array_layout_of(given, pixels.purpose.complex);
  // A column of OpenCV's points has its coordinates as channels, and a matrix of them has one channel.
  if (is_table(pixels.purpose.role) && given.opencv_depth >= 0 && layout.axes.back().size == 1) layout.axes.pop_back();
  for (const std::string_view order : orders) tt::take_order(layout, order);
  pixels.layout = std::move(layout);
  tt::share::check_purpose(pixels.purpose, pixels.layout);
  return pixels;
}

std::optional<int> texeltap::Describer::device_of(const Image& image) {
  constexpr std::array in_host_memory{0, 1, 3, 11, 13};  // With pinned and managed memory.
  constexpr int cuda = 2;
  constexpr int rocm = 10;
  const int type = image.description_.device_type;
  const std::optional<int> device = tt::share::device_holding(image.description_.data);
  if (device || std::ranges::count(in_host_memory, type) > 0) return device;
  if (type != cuda) {
    throw tt::UsageError("this array is on a device of {}, and texeltap takes host and CUDA memory",
                         type == rocm ? "ROCm" : fmt::format("DLPack's type {}", type));
  }
  const tt::CudaStatus status = tt::probe_cuda();
  throw tt::UsageError("this array is on a CUDA device, but {}; move it to the CPU",
                       status.usable ? "CUDA does not know its address" : status.setup_error.cause);
}
