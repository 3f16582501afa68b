// Middlebury's .flo: a signature, the width and the height, then x and y for each pixel, all little-endian.
#include <array>
#include <cstring>

#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"

namespace tt {
namespace {

using Sizes = std::array<std::int32_t, 2>;
constexpr std::size_t header_size = flo_signature.size() + sizeof(Sizes);
constexpr long long pixel_size = 2 * sizeof(float);

}  // namespace

void decode_flo(Reading& reading) {
  if (reading.bytes.size() < header_size) reading.cut_short();
  Sizes sizes{};
  std::memcpy(sizes.data(), &reading.bytes[flo_signature.size()], sizeof(Sizes));
  const auto [width, height] = sizes;
  reading.check_claim(width, height, header_size + 1.0 * pixel_size * width * height);
  read_channels({&reading.bytes[header_size], pixel_size, pixel_size * width, Number::f32}, sizeof(float),
                reading.allocate(width, height, Sample::f32, 2));
}

std::string encode_flo(const Writing& writing) {
  const Sizes sizes{writing.view.desc.width, writing.view.desc.height};
  std::string bytes(flo_signature);
  bytes.append(reinterpret_cast<const char*>(sizes.data()), sizeof(Sizes));
  append_packed(bytes, writing.view);
  return bytes;
}

}  // namespace tt
