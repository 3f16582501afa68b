// What each parameter of a plain kernel is bound to. docs/kernels.md gives the rules.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/number.hpp"

namespace tt::rtc {

/// Where a value lies among a kernel's parameters, or in one of its `__constant__` variables.
struct Destination {
  int parameter = -1;
  std::string symbol;
  int offset = 0;
};

struct KernelArguments {
  std::vector<std::vector<unsigned char>> parameters;
  std::map<std::string, std::vector<unsigned char>> constants;

  void put_bytes(const Destination& at, const void* bytes, std::size_t size);
  void put_address(const Destination& at, std::uint64_t address) { put_bytes(at, &address, sizeof(address)); }
  void put_number(const Destination& at, Number number, double value);
};

/// The value as that type holds it. Integers are clamped.
std::vector<unsigned char> bytes_of_number(Number number, double value);

enum class ScalarRole : std::uint8_t {
  slider,
  width,
  height,
  result_width,
  result_height,
  pixels,
  samples,
  channels,
  pitch,
  time,
  frame
};
inline constexpr std::string_view scalar_roles =
    "slider|width|height|result-width|result-height|pixels|samples|channels|pitch|time|frame";

struct PlainScalar {
  std::string key;
  Destination at;
  Number number = Number::i32;
  ScalarRole role = ScalarRole::slider;
};

enum class MemoryRole : std::uint8_t { input, output, in_place, image, numbers, scratch, open };
inline constexpr std::string_view memory_roles = "input|output|in-place|image|numbers|scratch";

struct PlainMemory {
  enum class Kind : std::uint8_t { pointer, texture, surface, array };

  static constexpr int as_input = 0;
  static constexpr int gray_or_open = -1;  ///< One channel will do for a grey image, and any other needs an answer.

  std::string key;
  Destination at;
  Kind kind = Kind::pointer;
  MemoryRole role = MemoryRole::open;
  Number number = Number::u8;
  int lanes = 1;  ///< Of the C++ type.
  int count = 0;  ///< Of an array's numbers.
  int channels = gray_or_open;
  bool planar = false;
  bool blue_first = false;
  int pitch = -1;      ///< The scalar that gives it, if the rows are not packed.
  int pitch_unit = 1;  ///< In bytes.

  bool is_image() const { return role <= MemoryRole::image; }
  bool is_result() const { return role == MemoryRole::output || role == MemoryRole::in_place; }
};

/// How its texture objects sample.
struct Sampling {
  bool linear = false;
  bool normalised = false;
  int address_mode = 0;  ///< As `cudaTextureAddressMode`.
};

struct PlainKernel {
  std::string name;
  std::string entry;      ///< Its symbol.
  KernelArguments blank;  ///< All zero, at their sizes.
  std::vector<PlainScalar> scalars;
  std::vector<PlainMemory> memories;
  std::vector<std::string> zeroed_globals;  ///< `__device__` variables with no initialiser.
  Sampling sampling;
  std::array<int, 3> block{1, 1, 1};
  int shared_bytes = 0;

  // Expressions in the input's size and the sliders.
  std::array<std::string, 2> result_size;
  std::array<std::string, 3> grid;

  /// The macro that stands for each side of the image, and its value, where no parameter does.
  std::array<std::pair<std::string, int>, 2> fixed_size;
};

}  // namespace tt::rtc
