// What each parameter of a plain kernel is bound to. docs/kernels.md gives the rules.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/pixels/number.hpp"

namespace tt::rtc {

/// The location of a value in a kernel's parameters, or in one of its `__constant__` variables.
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

/// Converts `value` to the type `number` and returns its bytes. Integers are clamped.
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
  /// A value of `channels`: one channel if the image is grey; for any other image the user must specify the count.
  static constexpr int gray_or_open = -1;

  std::string key;
  Destination at;
  Kind kind = Kind::pointer;
  MemoryRole role = MemoryRole::open;
  Number number = Number::u8;
  int lanes = 1;  ///< The number of components in the C++ element type.
  int count = 0;  ///< How many numbers an array holds.
  int channels = gray_or_open;
  bool planar = false;
  bool blue_first = false;
  int pitch = -1;      ///< The index of the scalar that gives the row pitch, or -1 if the rows are packed.
  int pitch_unit = 1;  ///< The size in bytes of the unit that the pitch is counted in.

  bool is_image() const { return role <= MemoryRole::image; }
  bool is_result() const { return role == MemoryRole::output || role == MemoryRole::in_place; }
};

/// The sampler settings of a plain kernel's texture objects.
struct Sampling {
  bool linear = false;
  bool normalised = false;
  int address_mode = 0;  ///< A `cudaTextureAddressMode` value.
};

struct PlainKernel {
  std::string name;
  std::string entry;      ///< The kernel's symbol.
  KernelArguments blank;  ///< Zero-filled arguments of the right sizes.
  std::vector<PlainScalar> scalars;
  std::vector<PlainMemory> memories;
  std::vector<std::string> zeroed_globals;  ///< `__device__` variables with no initialiser.
  Sampling sampling;
  std::array<int, 3> block{1, 1, 1};
  int shared_bytes = 0;

  // The result size and the grid size, as expressions in the input's size and the sliders.
  std::array<std::string, 2> result_size;
  std::array<std::string, 3> grid;

  /// The macros, with their values, that fix the image's width and height where no parameter gives them.
  std::array<std::pair<std::string, int>, 2> fixed_size;
};

}  // namespace tt::rtc
