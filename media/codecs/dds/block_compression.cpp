#include "media/codecs/dds/block_compression.hpp"

namespace tt::bc {
namespace {

/// Only in BC1 does the order of the two ends choose a block with a transparent colour.
Pixels decode_colours(Bits& bits, bool may_be_transparent) {
  const std::array ends{bits.take(16), bits.take(16)};
  const auto widened = [](int end) {
    const auto field = [&](int shift, int size) {
      const int value = end >> shift & ((1 << size) - 1);
      return static_cast<float>(value << (8 - size) | value >> (2 * size - 8)) / 255;
    };
    return Rgba{field(11, 5), field(5, 6), field(0, 5), 1};
  };
  const Rgba a = widened(ends[0]);
  const Rgba b = widened(ends[1]);
  const auto palette = may_be_transparent && ends[0] <= ends[1]
                           ? std::array{a, b, mix(a, b, 0.5F), Rgba{}}
                           : std::array{a, b, mix(a, b, 1.0F / 3), mix(a, b, 2.0F / 3)};
  Pixels pixels;
  for (Rgba& pixel : pixels) pixel = palette.at(bits.take(2));
  return pixels;
}

void decode_channel(Bits& bits, bool is_signed, Pixels& pixels, float Rgba::* channel) {
  std::array ends{bits.take(8), bits.take(8)};
  for (int& end : ends) end -= is_signed && end > 127 ? 256 : 0;
  const auto value_of = [&](int end) {
    return greater(static_cast<float>(end) / (is_signed ? 127.0F : 255.0F), -1.0F);
  };
  std::array<float, 8> palette{value_of(ends[0]), value_of(ends[1]), 0, 0, 0, 0, is_signed ? -1.0F : 0.0F, 1};
  const int steps = ends[0] > ends[1] ? 7 : 5;
  for (int i = 1; i < steps; ++i)
    palette.at(i + 1) = palette[0] + (palette[1] - palette[0]) * static_cast<float>(i) / static_cast<float>(steps);
  for (Rgba& pixel : pixels) pixel.*channel = palette.at(bits.take(3));
}

}  // namespace

Pixels decode(Kind kind, bool is_signed, Bits bits) {
  if (kind == Kind::bc1) return decode_colours(bits, true);
  if (kind == Kind::bc6) return decode_bc6(is_signed, bits);
  if (kind == Kind::bc7) return decode_bc7(bits);
  Pixels first{};
  if (kind == Kind::bc2) {
    for (Rgba& pixel : first) pixel.r = static_cast<float>(bits.take(4)) / 15;
  } else {
    decode_channel(bits, is_signed, first, &Rgba::r);
  }
  if (kind == Kind::bc5) decode_channel(bits, is_signed, first, &Rgba::g);
  if (kind >= Kind::bc4) return first;
  Pixels pixels = decode_colours(bits, false);
  for (int i = 0; i < 16; ++i) pixels.at(i).a = first.at(i).r;
  return pixels;
}

}  // namespace tt::bc
