// BC6 and BC7. A block's pixels fall into one to three subsets, each with a line between two colours.
#include <algorithm>
#include <vector>

#include "core/param.hpp"
#include "core/pixels/texel.hpp"
#include "media/codecs/dds/block_compression.hpp"

namespace tt::bc {
namespace {

/// For each partition, the subset of each pixel in two bits.
constexpr std::array<std::uint32_t, 64> two_subsets{
    0x50505050, 0x40404040, 0x54545454, 0x54505040, 0x50404000, 0x55545450, 0x55545040, 0x54504000,
    0x50400000, 0x55555450, 0x55544000, 0x54400000, 0x55555440, 0x55550000, 0x55555500, 0x55000000,
    0x55150100, 0x00004054, 0x15010000, 0x00405054, 0x00004050, 0x15050100, 0x05010000, 0x40505054,
    0x00404050, 0x05010100, 0x14141414, 0x05141450, 0x01155440, 0x00555500, 0x15014054, 0x05414150,
    0x44444444, 0x55005500, 0x11441144, 0x05055050, 0x05500550, 0x11114444, 0x41144114, 0x44111144,
    0x15055054, 0x01055040, 0x05041050, 0x05455150, 0x14414114, 0x50050550, 0x41411414, 0x00141400,
    0x00041504, 0x00105410, 0x10541000, 0x04150400, 0x50410514, 0x41051450, 0x05415014, 0x14054150,
    0x41050514, 0x41505014, 0x40011554, 0x54150140, 0x50505500, 0x00555050, 0x15151010, 0x54540404};
constexpr std::array<std::uint32_t, 64> three_subsets{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};

/// For each partition, a pixel whose index lacks its highest bit, as a hexadecimal digit. Pixel 0 is another.
constexpr std::string_view second_of_two = "FFFFFFFFFFFFFFFFF282288F28228822FF6828FF28222FF66268FF22FFFFF22F";
constexpr std::string_view second_of_three = "33FF83FF88666533338F336A588685FF8F356A8FF3F5FFFF3F55585A5A8DFC33";
constexpr std::string_view third_of_three = "F883FF38FFFFFFF8F8F3F8F83F6AFFA8F3FAA89A6F8F3668F3FFFFFFFFFF3FF8";

struct Partition {
  int subsets = 1;
  int number = 0;

  std::size_t subset_of(int pixel) const {
    return subsets == 1 ? 0 : (subsets == 2 ? two_subsets : three_subsets).at(number) >> 2 * pixel & 3;
  }

  /// Each pixel's place on its line, in 64ths.
  std::array<int, 16> read_weights(Bits& bits, int size) const {
    const int top = (1 << size) - 1;
    std::array<int, 16> weights{};
    for (int pixel = 0; pixel < 16; ++pixel) {
      const char digit = "0123456789ABCDEF"[pixel];
      const bool anchor = pixel == 0 || (subsets == 2 && second_of_two[number] == digit) ||
                          (subsets == 3 && (second_of_three[number] == digit || third_of_three[number] == digit));
      weights.at(pixel) = (64 * bits.take(anchor ? size - 1 : size) + top / 2) / top;
    }
    return weights;
  }
};

/// Two for each subset, each with its channels.
using Ends = std::array<std::array<int, 4>, 6>;

int between(const Ends& ends, std::size_t subset, int channel, int weight) {
  return (ends.at(2 * subset).at(channel) * (64 - weight) + ends.at(2 * subset + 1).at(channel) * weight + 32) >> 6;
}

/// The sizes of a BC7 mode's fields, in bits.
struct Bc7Mode {
  int subsets;
  int partition;
  int rotation;
  int swap;
  int colour;
  int alpha;
  int ends_a_low_bit;  ///< So many ends share one more, lowest bit. 0 if there is none.
  int index;
  int second_index;
};

constexpr std::array<Bc7Mode, 8> bc7_modes{{{3, 4, 0, 0, 4, 0, 1, 3, 0},
                                            {2, 6, 0, 0, 6, 0, 2, 3, 0},
                                            {3, 6, 0, 0, 5, 0, 0, 2, 0},
                                            {2, 6, 0, 0, 7, 0, 1, 2, 0},
                                            {1, 0, 2, 1, 5, 6, 0, 2, 3},
                                            {1, 0, 2, 0, 7, 8, 0, 2, 2},
                                            {1, 0, 0, 0, 7, 7, 1, 4, 0},
                                            {2, 6, 0, 0, 5, 5, 1, 2, 0}}};

Ends read_ends(Bits& bits, const Bc7Mode& mode) {
  const auto size_of = [&](int channel) { return channel < 3 ? mode.colour : mode.alpha; };
  Ends ends{};
  for (int channel = 0; channel < 4; ++channel) {
    for (int end = 0; end < 2 * mode.subsets; ++end) ends.at(end).at(channel) = bits.take(size_of(channel));
  }
  const int extra = mode.ends_a_low_bit > 0 ? 1 : 0;
  for (int end = 0, low = 0; end < 2 * mode.subsets; ++end) {
    if (extra > 0 && end % mode.ends_a_low_bit == 0) low = bits.take(1);
    for (int channel = 0; int& value : ends.at(end)) {
      const int size = size_of(channel++) + extra;
      value = (value << extra | low) << (8 - size);
      value = size == extra ? 255 : value | value >> size;
    }
  }
  return ends;
}

/// `layout` lists the fields as they come: a channel, an end, and the first and last of its bits in hexadecimal.
struct Bc6Mode {
  int code;
  int precision;
  std::array<int, 3>
      delta;  ///< The other ends are differences from the first, of these sizes, unless they are its own.
  std::string_view layout;
};

constexpr std::array<Bc6Mode, 14> bc6_modes{{
    {0,
     10,
     {5, 5, 5},
     "g244 b244 b344 r009 g009 b009 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 b333"},
    {1,
     7,
     {6, 6, 6},
     "g255 g345 r006 b301 b244 g006 b255 b322 g244 b006 b333 b354 r105 g203 g105 g303 b105 b203 r205 r305"},
    {2, 11, {5, 4, 4}, "r009 g009 b009 r104 r0AA g203 g103 g0AA b300 g303 b103 b0AA b311 b203 r204 b322 r304 b333"},
    {6,
     11,
     {4, 5, 4},
     "r009 g009 b009 r103 r0AA g344 g203 g104 g0AA g303 b103 b0AA b311 b203 r203 b300 b322 r303 g244 b333"},
    {10, 11, {4, 4, 5}, "r009 g009 b009 r103 r0AA b244 g203 g103 g0AA b300 g303 b104 b0AA b203 r203 b312 r303 b343"},
    {14,
     9,
     {5, 5, 5},
     "r008 b244 g008 g244 b008 b344 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 b333"},
    {18, 8, {6, 5, 5}, "r007 g344 b244 g007 b322 g244 b007 b334 r105 g203 g104 b300 g303 b104 b311 b203 r205 r305"},
    {22,
     8,
     {5, 6, 5},
     "r007 b300 b244 g007 g254 b007 g355 b344 r104 g344 g203 g105 g303 b104 b311 b203 r204 b322 r304 b333"},
    {26,
     8,
     {5, 5, 6},
     "r007 b311 b244 g007 b255 g244 b007 b354 r104 g344 g203 g104 b300 g303 b105 b203 r204 b322 r304 b333"},
    {30,
     6,
     {6, 6, 6},
     "r005 g344 b301 b244 g005 g255 b255 b322 g244 b005 g355 b333 b354 r105 g203 g105 g303 b105 b203 r205 r305"},
    {3, 10, {10, 10, 10}, "r009 g009 b009 r109 g109 b109"},
    {7, 11, {9, 9, 9}, "r009 g009 b009 r108 r0AA g108 g0AA b108 b0AA"},
    {11, 12, {8, 8, 8}, "r009 g009 b009 r107 r0BA g107 g0BA b107 b0BA"},
    {15, 16, {4, 4, 4}, "r009 g009 b009 r103 r0FA g103 g0FA b103 b0FA"},
}};

int with_sign(int value, int size) { return value >= 1 << (size - 1) ? value - (1 << size) : value; }

/// To 16 bits, or 15 and a sign.
int unquantized(int value, int size, bool is_signed) {
  if (is_signed) value = with_sign(value, size);
  const int sign = is_signed ? 1 : 0;
  if (size >= 15 + sign || value == 0) return value;
  const int magnitude =
      std::abs(value) >= (1 << (size - sign)) - 1 ? 0xFFFF >> sign : ((std::abs(value) << 15) + 0x4000) >> (size - 1);
  return value < 0 ? -magnitude : magnitude;
}

Ends read_ends(Bits& bits, const Bc6Mode& mode, bool is_signed) {
  const auto digit = [](char letter) { return letter <= '9' ? letter - '0' : letter - 'A' + 10; };
  Ends ends{};
  for (std::size_t at = 0; at < mode.layout.size(); at += 5) {
    const std::string_view field = mode.layout.substr(at, 4);
    int& value = ends.at(digit(field[1])).at(std::string_view("rgb").find(field[0]));
    const int step = field[3] < field[2] ? -1 : 1;
    for (int bit = digit(field[2]); bit != digit(field[3]) + step; bit += step) value |= bits.take(1) << bit;
  }
  for (int end = 3; end >= 0; --end) {
    for (int channel = 0; channel < 3; ++channel) {
      int& value = ends.at(end).at(channel);
      if (end > 0 && mode.delta[0] != mode.precision)
        value = (ends[0].at(channel) + with_sign(value, mode.delta.at(channel))) & ((1 << mode.precision) - 1);
      value = unquantized(value, mode.precision, is_signed);
    }
  }
  return ends;
}

}  // namespace

Pixels decode_bc7(Bits bits) {
  std::size_t number = 0;
  while (number < bc7_modes.size() && bits.take(1) == 0) ++number;
  if (number == bc7_modes.size()) return {};
  const Bc7Mode& mode = bc7_modes.at(number);
  const Partition partition{mode.subsets, bits.take(mode.partition)};
  const int rotation = bits.take(mode.rotation);
  const bool swapped = bits.take(mode.swap) == 1;
  const Ends ends = read_ends(bits, mode);
  std::array<int, 16> of_colour = partition.read_weights(bits, mode.index);
  std::array<int, 16> of_alpha = mode.second_index > 0 ? partition.read_weights(bits, mode.second_index) : of_colour;
  if (swapped) std::swap(of_colour, of_alpha);
  Pixels pixels;
  for (int i = 0; i < 16; ++i) {
    std::array<float, 4> c{};
    for (int channel = 0; channel < 4; ++channel)
      c.at(channel) = static_cast<float>(
                          between(ends, partition.subset_of(i), channel, (channel < 3 ? of_colour : of_alpha).at(i))) /
                      255;
    std::swap(c[3], c.at((rotation + 3) % 4));
    pixels.at(i) = {c[0], c[1], c[2], c[3]};
  }
  return pixels;
}

Pixels decode_bc6(bool is_signed, Bits bits) {
  int code = bits.take(2);
  if (code > 1) code |= bits.take(3) << 2;
  const auto* const mode = std::ranges::find(bc6_modes, code, &Bc6Mode::code);
  if (mode == bc6_modes.end()) return {};
  const Ends ends = read_ends(bits, *mode, is_signed);
  const Partition partition = code % 4 == 3 ? Partition{} : Partition{2, bits.take(5)};
  const std::array<int, 16> weights = partition.read_weights(bits, partition.subsets == 1 ? 4 : 3);
  Pixels pixels;
  for (int i = 0; i < 16; ++i) {
    const auto channel = [&](int which) {
      const int value = between(ends, partition.subset_of(i), which, weights.at(i));
      return to_float(
          Half{static_cast<unsigned short>((value < 0 ? 0x8000 : 0) | std::abs(value) * 31 >> (is_signed ? 5 : 6))});
    };
    pixels.at(i) = {channel(0), channel(1), channel(2), 1};
  }
  return pixels;
}

}  // namespace tt::bc
