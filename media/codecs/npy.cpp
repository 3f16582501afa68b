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

/// The dict, and where the array starts.
std::pair<std::string, long long> read_header(const Reading& reading) {
  constexpr std::uint32_t longest = 1 << 20;
  const std::string start = reading.file.read(0, 12);
  if (start.size() < 12) reading.cut_short();
  const int version = static_cast<unsigned char>(start[npy_signature.size()]);
  if (version < 1 || version > 3) throw Error(".npy version {} is not known; 1 to 3 are", version);
  std::uint32_t size = 0;
  const long long first =
      8 + static_cast<long long>(start.copy(reinterpret_cast<char*>(&size), version == 1 ? 2 : 4, 8));
  if (first + size > reading.file.size()) reading.cut_short();
  if (size > longest) reading.damaged("its header is over 1 MiB");
  return {reading.file.read(first, size), first + size};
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

std::string header_for(const ImageDesc& desc, std::vector<long long> shape) {
  shape.insert(shape.end(), {desc.height, desc.width, desc.format.channels});
  const std::string dict = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}), }}",
                                       desc.format.sample == Sample::u8 ? '|' : '<',
                                       type_codes.at(static_cast<int>(desc.format.sample)), fmt::join(shape, ", "));
  const std::size_t size = (dict.size() + 10) / 64 * 64 + 54;  // With the 10 bytes before it, a multiple of 64.
  return std::string(npy_signature) + std::string{1, 0, static_cast<char>(size), static_cast<char>(size >> 8)} +
         fmt::format("{:{}}\n", dict, size - 1);
}

class BatchEncoder final : public SeriesEncoder {
 public:
  BatchEncoder(ByteSink& file, std::vector<long long> shape) : file_(file), shape_(std::move(shape)) {}

  void add(const Writing& writing) override {
    std::string bytes = file_.size() == 0 ? header_for(first_ = writing.view.desc, shape_) : "";
    if (!writing.view.desc.same_size(first_) || writing.view.desc.format != first_.format)
      throw Error("an array cannot hold both {} and {}; write .tif, or numbered files", name_of(first_),
                  name_of(writing.view.desc));
    append_packed(bytes, writing.view);
    file_.append(bytes);
  }

  void finish() override {}

 private:
  ByteSink& file_;
  std::vector<long long> shape_;
  ImageDesc first_;
};

}  // namespace

PartDecoder open_npy(Reading& reading) {
  const auto [header, start] = read_header(reading);
  std::string_view descr = field(reading, header, "descr");
  descr = descr.substr(0, descr.find_first_of("'\""));
  ArrayLayout layout{.number = number_of(descr), .order = reading.options.axes};
  for (const long long size : shape_of(reading, field(reading, header, "shape"))) layout.axes.push_back({size});
  note_axes(reading.picture, layout);
  check_size(layout.pictures().columns.size, layout.pictures().rows.size);
  set_strides(reading, layout.axes, field(reading, header, "fortran_order").starts_with("True"), size_of(layout.number),
              reading.file.size() - start);

  const ArrayPictures all = layout.pictures();
  reading.picture.array = layout;
  reading.picture.parts = Parts::of(all);
  if (all.channels.size == 4 && !reading.options.alpha) reading.picture.bare_four_channels = layout.number;
  const FileChannel first{nullptr, all.columns.stride, all.rows.stride, layout.number, descr[0] == '>'};
  return [all, first, start = start](Reading& part, long long number) {
    read_channels(part.file, start + all.offset(number), first, all.channels.stride,
                  part.allocate(all.columns.size, all.rows.size, first.number, static_cast<int>(all.channels.size)));
  };
}

std::string encode_npy(const Writing& writing) {
  std::string bytes = header_for(writing.view.desc, {});
  append_packed(bytes, writing.view);
  return bytes;
}

std::unique_ptr<SeriesEncoder> encode_npy_batch(ByteSink& file, const std::vector<long long>& shape) {
  return std::make_unique<BatchEncoder>(file, shape);
}

}  // namespace tt
