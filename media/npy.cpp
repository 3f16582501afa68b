// NumPy's .npy: a signature, a version, and a Python dict that describes the array after it.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/error.hpp"
#include "core/format_table.hpp"
#include "core/param.hpp"
#include "core/texel.hpp"
#include "media/codecs.hpp"

namespace tt {
namespace {

struct Axis {
  long long size = 1;
  long long stride = 0;  ///< In elements.
};

struct ElementType {
  std::string_view code;
  std::size_t size;
  Sample sample;
  void (*convert)(const char* from, unsigned char* to);
};

template <class From, class To>
constexpr ElementType element(std::string_view code) {
  return {code, sizeof(From), sample_of<To>, [](const char* from, unsigned char* to) {
            From value;
            std::memcpy(&value, from, sizeof(From));
            const auto converted = static_cast<To>(value);
            std::memcpy(to, &converted, sizeof(To));
          }};
}

// The first four are in the order of `Sample`. The others become f32, unscaled.
constexpr std::array element_types{
    element<std::uint8_t, unsigned char>("u1"),
    element<std::uint16_t, unsigned short>("u2"),
    element<Half, Half>("f2"),
    element<float, float>("f4"),
    element<double, float>("f8"),
    element<std::uint8_t, float>("b1"),
    element<std::int8_t, float>("i1"),
    element<std::int16_t, float>("i2"),
    element<std::int32_t, float>("i4"),
    element<std::int64_t, float>("i8"),
    element<std::uint32_t, float>("u4"),
    element<std::uint64_t, float>("u8"),
};

/// Takes the dict off the front of `bytes`.
std::string_view take_header(std::string_view& bytes) {
  const auto take = [&](std::size_t size) {
    if (size > bytes.size()) throw Error("damaged .npy: the header is cut short");
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return taken;
  };
  const int version = static_cast<unsigned char>(take(npy_signature.size() + 2)[npy_signature.size()]);
  if (version < 1 || version > 3) throw Error(".npy version {} is not known; 1 to 3 are", version);
  std::uint32_t size = 0;
  take(version == 1 ? 2 : 4).copy(reinterpret_cast<char*>(&size), sizeof(size));
  return take(size);
}

/// The text after `'key':`.
std::string_view field(std::string_view header, std::string_view key) {
  const std::size_t start = header.find_first_not_of(" :'\"", std::min(header.find(key), header.size()) + key.size());
  if (start == std::string_view::npos) throw Error("damaged .npy: the header has no '{}'", key);
  return header.substr(start);
}

std::vector<long long> shape_of(std::string_view header) {
  const std::string_view text = field(header, "shape");
  std::vector<long long> shape;
  for (const std::string& word : split(text.substr(0, text.find(')')), "(, L")) {
    const char* const last = std::to_address(word.end());
    const auto [end, error] = std::from_chars(word.data(), last, shape.emplace_back());
    if (error != std::errc{} || end != last) throw Error("damaged .npy: its shape is not a list of sizes");
  }
  return shape;
}

/// Height, width and channels. A shape that could be either is read with its channels last.
std::array<Axis, 3> image_axes(const std::vector<long long>& shape, bool fortran_order) {
  std::vector<Axis> axes(shape.size());
  std::ranges::transform(shape, axes.begin(), [](long long size) { return Axis{size}; });
  while (axes.size() > 3 && axes[0].size == 1) axes.erase(axes.begin());
  if (axes.size() == 2) axes.emplace_back();
  const auto is_channels = [](const Axis& axis) { return axis.size >= 1 && axis.size <= 4; };
  if (axes.size() != 3 || !(is_channels(axes[2]) || is_channels(axes[0]))) {
    throw Error("an array of shape ({}) is not one image: that is (H, W), (H, W, C) or (C, H, W), with 1 to 4 channels",
                fmt::join(shape, ", "));
  }
  const std::size_t first = is_channels(axes[2]) ? 0 : 1;
  check_size(axes[first + 1].size, axes[first].size);
  long long stride = 1;
  for (std::size_t i = 0; i < 3; ++i) {
    Axis& axis = axes[fortran_order ? i : 2 - i];
    axis.stride = std::exchange(stride, stride * axis.size);
  }
  return {axes[first], axes[first + 1], axes[(first + 2) % 3]};
}

Frame frame_over(unsigned char* data, const ImageDesc& desc, const std::array<Axis, 3>& axes) {
  const int size = size_of(desc.format.sample);
  Frame frame{.desc = desc, .content = new_content_id()};
  for (int channel = 0; channel < desc.format.channels; ++channel) {
    frame.planes.at(channel) = {data + channel * axes[2].stride * size, axes[1].stride * size, axes[0].stride * size};
  }
  return frame;
}

}  // namespace

Frame decode_npy(std::string_view bytes) {
  const std::string_view header = take_header(bytes);
  const std::string_view descr = field(header, "descr").substr(0, field(header, "descr").find_first_of("'\""));
  const auto* const type =
      std::ranges::find(element_types, descr.substr(std::min<std::size_t>(1, descr.size())), &ElementType::code);
  if (type == element_types.end()) {
    throw Error("its elements are not plain numbers or bools; save it with .astype('float32')");
  }
  const auto axes = image_axes(shape_of(header), field(header, "fortran_order").starts_with("True"));
  const std::size_t count = axes[0].size * axes[1].size * axes[2].size;
  if (count * type->size > bytes.size()) {
    throw Error("damaged .npy: its shape needs {} bytes, and it has {}", count * type->size, bytes.size());
  }

  const std::size_t sample_size = size_of(type->sample);
  const std::shared_ptr samples = std::make_unique_for_overwrite<unsigned char[]>(count * sample_size);
  std::array<char, 8> swapped{};
  for (std::size_t i = 0; i < count; ++i) {
    const char* from = &bytes[i * type->size];
    if (descr[0] == '>') from = std::reverse_copy(from, from + type->size, swapped.data()) - type->size;
    type->convert(from, samples.get() + i * sample_size);
  }
  const ImageDesc size{static_cast<int>(axes[1].size), static_cast<int>(axes[0].size)};
  Frame frame =
      frame_over(samples.get(), size.with_sample(type->sample).with_channels(static_cast<int>(axes[2].size)), axes);
  frame.owner = samples;
  return unpacked(frame);
}

std::string encode_npy(const Frame& frame) {
  const ImageDesc& desc = frame.desc;
  const ElementType& type = element_types.at(static_cast<int>(desc.format.sample));
  const long long channels = desc.format.channels;
  constexpr int dict_size = 118;  // With the 10 bytes before it, a multiple of 64.
  const std::string dict = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}, {}, {}), }}",
                                       type.size == 1 ? '|' : '<', type.code, desc.height, desc.width, channels);
  std::string bytes(npy_signature);
  bytes += {1, 0, dict_size, 0};
  bytes += fmt::format("{:{}}\n", dict, dict_size - 1);

  const std::size_t start = bytes.size();
  bytes.resize(start + desc.pixels() * channels * type.size);
  const std::array<Axis, 3> axes{{{desc.height, desc.width * channels}, {desc.width, channels}, {channels, 1}}};
  pack(unpacked(frame).view(), frame_over(reinterpret_cast<unsigned char*>(&bytes[start]), desc, axes));
  return bytes;
}

}  // namespace tt
