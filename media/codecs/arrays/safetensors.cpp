// The length of a JSON header, that header with each tensor's type, shape and place, and then the tensors.
#include <map>
#include <nlohmann/json.hpp>

#include "media/codecs/arrays/arrays.hpp"
#include "media/codecs/codecs.hpp"

namespace tt {
namespace {

using Json = nlohmann::json;

constexpr std::uint64_t longest_header = 100'000'000;  // As in its own library.

std::uint64_t header_size(std::string_view bytes) {
  std::uint64_t size = 0;
  bytes.copy(reinterpret_cast<char*>(&size), sizeof(size));
  return size;
}

StoredArray array_of(const Reading& reading, const Json& tensor, long long first) try {
  using enum Number;
  static const std::map<std::string, Number> types{
      {"BOOL", i8}, {"U8", u8},   {"I8", i8},   {"U16", u16},   {"I16", i16}, {"U32", u32}, {"I32", i32},
      {"U64", u64}, {"I64", i64}, {"F16", f16}, {"BF16", bf16}, {"F32", f32}, {"F64", f64}, {"C64", f32}};
  const std::string type = tensor.at("dtype");
  const auto whole = [&](const Json& number) {
    if (!number.is_number_unsigned() || number.get<std::uint64_t>() > 1ULL << 60)
      reading.damaged("a size in its header is not a whole number");
    return number.get<long long>();
  };
  const long long start = whole(tensor.at("data_offsets").at(0));
  const long long end = whole(tensor.at("data_offsets").at(1));
  if (end > reading.file.size() - first) reading.cut_short();
  if (!types.contains(type)) throw Error("its type, {}, is not read", type);
  std::vector<long long> shape;
  for (const Json& size : tensor.at("shape")) shape.push_back(whole(size));
  StoredArray array{.start = first + start, .layout = {types.at(type)}, .complex = type == "C64"};
  array.fit(reading, shape, false, end - start);
  return array;
} catch (const Json::exception&) {
  reading.damaged("a tensor lacks its type, its shape or its place");
}

}  // namespace

bool looks_like_safetensors(std::string_view bytes) {
  return bytes.size() > 9 && bytes[8] == '{' && header_size(bytes) >= 2 && header_size(bytes) <= longest_header &&
         std::string_view("\"} \n").find(bytes[9]) != std::string_view::npos;
}

PartDecoder open_safetensors(Reading& reading) {
  const auto size = static_cast<long long>(header_size(reading.file.read(0, 8)));
  if (8 + size > reading.file.size()) reading.cut_short();
  const Json header = Json::parse(reading.file.read(8, size), nullptr, false);
  if (!header.is_object()) reading.damaged("its header is not JSON");
  ArrayList list(reading);
  for (const auto& item : header.items()) {
    if (item.key() != "__metadata__") list.add(item.key(), [&] { return array_of(reading, item.value(), 8 + size); });
  }
  return list.finish();
}

}  // namespace tt
