// NumPy's .npy: a signature, a version, and a Python dict that describes the array after it.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/param.hpp"
#include "media/codecs/arrays/arrays.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"

namespace tt {
namespace {

constexpr std::size_t max_axes = 32;

/// In the order of `Number`.
constexpr std::array<std::string_view, 11> type_codes{"u1", "u2", "f2", "f4", "f8", "u4", "u8", "i1", "i2", "i4", "i8"};

/// The dict, and where the array starts.
std::pair<std::string, long long> read_header(const Reading& reading, const ByteSource& bytes) {
  constexpr std::uint32_t longest = 1 << 20;
  const std::string start = bytes.read(0, 12);
  if (start.size() < 12) reading.cut_short();
  const int version = static_cast<unsigned char>(start[npy_signature.size()]);
  if (version < 1 || version > 3) throw Error(".npy version {} is not known; 1 to 3 are", version);
  std::uint32_t size = 0;
  const long long first =
      8 + static_cast<long long>(start.copy(reinterpret_cast<char*>(&size), version == 1 ? 2 : 4, 8));
  if (first + size > bytes.size()) reading.cut_short();
  if (size > longest) reading.damaged("its header is over 1 MiB");
  return {bytes.read(first, size), first + size};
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
  if (code == "c8" || code == "c16") return code == "c8" ? Number::f32 : Number::f64;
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
  return shape;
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

StoredArray read_npy_header(const Reading& reading, const ByteSource& bytes) {
  if (bytes.read(0, npy_signature.size()) != npy_signature) throw Error("it is no .npy array");
  const auto [header, start] = read_header(reading, bytes);
  std::string_view descr = field(reading, header, "descr");
  descr = descr.substr(0, descr.find_first_of("'\""));
  StoredArray array{
      .start = start, .layout = {number_of(descr)}, .big_endian = descr[0] == '>', .complex = descr[1] == 'c'};
  array.fit(reading, shape_of(reading, field(reading, header, "shape")),
            field(reading, header, "fortran_order").starts_with("True"), bytes.size() - start);
  return array;
}

PartDecoder open_npy(Reading& reading) { return open_arrays(reading, {read_npy_header(reading, reading.file)}); }

std::string encode_npy(const Writing& writing) {
  std::string bytes = header_for(writing.view.desc, {});
  append_packed(bytes, writing.view);
  return bytes;
}

std::unique_ptr<SeriesEncoder> encode_npy_batch(ByteSink& file, const std::vector<long long>& shape) {
  return std::make_unique<BatchEncoder>(file, shape);
}

}  // namespace tt
