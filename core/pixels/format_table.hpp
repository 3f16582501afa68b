// The table of supported pixel formats, with their OpenGL equivalents and their names.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/pixels/format.hpp"

namespace tt {

/// A storage format and its OpenGL enums. These are plain numbers because core/ does not depend on OpenGL. interop/
/// checks them against the OpenGL header.
struct FormatRow {
  Format format;
  unsigned gl_internal_format;
  unsigned gl_format;
  unsigned gl_type;
};

inline constexpr std::array<FormatRow, 12> format_table{{
    {{Sample::u8, 1}, 0x8229, 0x1903, 0x1401},   // R8
    {{Sample::u8, 2}, 0x822B, 0x8227, 0x1401},   // RG8
    {{Sample::u8, 4}, 0x8058, 0x1908, 0x1401},   // RGBA8
    {{Sample::u16, 1}, 0x822A, 0x1903, 0x1403},  // R16
    {{Sample::u16, 2}, 0x822C, 0x8227, 0x1403},  // RG16
    {{Sample::u16, 4}, 0x805B, 0x1908, 0x1403},  // RGBA16
    {{Sample::f16, 1}, 0x822D, 0x1903, 0x140B},  // R16F
    {{Sample::f16, 2}, 0x822F, 0x8227, 0x140B},  // RG16F
    {{Sample::f16, 4}, 0x881A, 0x1908, 0x140B},  // RGBA16F
    {{Sample::f32, 1}, 0x822E, 0x1903, 0x1406},  // R32F
    {{Sample::f32, 2}, 0x8230, 0x8227, 0x1406},  // RG32F
    {{Sample::f32, 4}, 0x8814, 0x1908, 0x1406},  // RGBA32F
}};

constexpr const FormatRow& row_of(Format format) {
  return format_table.at(static_cast<int>(format.sample) * 3 + format.stored_channels() / 2);
}

inline constexpr std::array<std::string_view, 4> sample_names{"u8", "u16", "f16", "f32"};

constexpr std::string_view name_of(Sample sample) { return sample_names.at(static_cast<int>(sample)); }

/// The format's name, such as "gray8", "rg16", "rgb16f" or "rgba32f".
std::string name_of(Format format);

/// The size and format as text, such as "640x480 rgba8".
std::string name_of(const ImageDesc& desc);

inline constexpr int max_side = 32768;
inline constexpr long long max_pixels = 1LL << 28;

/// Throws unless the size is within the limits for an image. Call it before allocating.
void check_size(long long width, long long height);

struct Size {
  int width = 0;
  int height = 0;
  bool operator==(const Size&) const = default;
};

inline Size size_of(const ImageDesc& desc) { return {desc.width, desc.height}; }

/// Parses a size such as "1280x720". Throws a `UsageError` if it is invalid.
Size parse_size(std::string_view text);

}  // namespace tt
