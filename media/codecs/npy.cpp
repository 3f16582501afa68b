// NumPy's .npy: a signature, a version, and a Python dict that describes the array after it.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/param.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"

namespace tt {
namespace {

constexpr std::size_t max_axes = 32;

/// In the order of `Number`.
constexpr std::array<std::string_view, 11> type_codes{"u1", "u2", "f2", "f4", "f8", "u4", "u8", "i1", "i2", "i4", "i8"};

/// Takes the dict off the front of `bytes`.
std::string_view take_header(const Reading& reading, std::string_view& bytes) {
  const auto take = [&](std::size_t size) {
    if (size > bytes.size()) reading.cut_short();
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
std::string_view field(const Reading& reading, std::string_view header, std::string_view key) {
  const std::size_t start = header.find_first_not_of(" :'\"", std::min(header.find(key), header.size()) + key.size());
  if (start == std::string_view::npos) reading.damaged(fmt::format("the header has no '{}'", key));
  return header.substr(start);
}

/// A bool is a byte of 0 or 1, so it reads as a signed one.
Number number_of(std::string_view descr) {
  const std::string_view code = descr.substr(std::min<std::size_t>(1, descr.size()));
  const auto* const found = std::ranges::find(type_codes, code == "b1" ? "i1" : code);
  if (found == type_codes.end()) {
    throw Error("its elements are not plain numbers or bools; save it with .astype('float32')");
  }
  return static_cast<Number>(found - type_codes.begin());
}

std::vector<long long> shape_of(const Reading& reading, std::string_view text) {
  std::vector<long long> shape;
  for (const std::string& word : split(text.substr(0, text.find(')')), "(, L")) {
    const auto size = parse_count(word);
    if (!size || shape.size() == max_axes) reading.damaged("its shape is not a list of sizes");
    shape.push_back(*size);
  }
  if (shape.size() < 2) {
    throw Error("an array of shape ({}) is not an image, which has at least two axes", fmt::join(shape, ", "));
  }
  if (std::ranges::count(shape, 0) > 0) throw Error("an array of shape ({}) holds no pixels", fmt::join(shape, ", "));
  return shape;
}

/// Sets the strides, and checks that `available` bytes hold them all.
void set_strides(const Reading& reading, std::span<ArrayAxis> axes, bool fortran_order, long long element,
                 long long available) {
  auto needed = static_cast<double>(element);
  for (const ArrayAxis& axis : axes) needed *= static_cast<double>(axis.size);
  if (needed > static_cast<double>(available)) {
    reading.damaged(
        fmt::format("the file is cut short: its shape needs {:.15g} bytes, and it has {}", needed, available));
  }
  for (std::size_t i = 0; i < axes.size(); ++i) {
    ArrayAxis& axis = axes[fortran_order ? i : axes.size() - 1 - i];
    axis.stride = std::exchange(element, element * axis.size);
  }
}

}  // namespace

void decode_npy(Reading& reading) {
  std::string_view data = reading.bytes;
  const std::string_view header = take_header(reading, data);
  std::string_view descr = field(reading, header, "descr");
  descr = descr.substr(0, descr.find_first_of("'\""));
  ArrayLayout layout{.number = number_of(descr), .order = reading.options.axes};
  for (const long long size : shape_of(reading, field(reading, header, "shape"))) layout.axes.push_back({size});
  note_axes(reading.picture, layout);
  check_size(layout.pictures().columns.size, layout.pictures().rows.size);
  set_strides(reading, layout.axes, field(reading, header, "fortran_order").starts_with("True"), size_of(layout.number),
              std::ssize(data));

  reading.picture.array = layout;
  const ArrayPictures all = layout.pictures();
  const long long part = reading.choose_part(all.count(), [all](long long number) { return all.name(number); });
  read_channels(
      {&data[all.offset(part)], all.columns.stride, all.rows.stride, layout.number, descr[0] == '>'},
      all.channels.stride,
      reading.allocate(all.columns.size, all.rows.size, stored_as(layout.number), static_cast<int>(all.channels.size)));
}

std::string encode_npy(const Writing& writing) {
  const ImageDesc& desc = writing.view.desc;
  constexpr int dict_size = 118;  // With the 10 bytes before it, a multiple of 64.
  const std::string dict =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}, {}, {}), }}",
                  desc.format.sample == Sample::u8 ? '|' : '<', type_codes.at(static_cast<int>(desc.format.sample)),
                  desc.height, desc.width, desc.format.channels);
  std::string bytes(npy_signature);
  bytes += {1, 0, dict_size, 0};
  bytes += fmt::format("{:{}}\n", dict, dict_size - 1);
  append_packed(bytes, writing.view);
  return bytes;
}

}  // namespace tt
