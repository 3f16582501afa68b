// Each file format, from and to bytes. Decoders throw an `Error` that names the cause, and the caller adds the file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/frame.hpp"

namespace tt {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
inline constexpr std::string_view jpeg_signature = "\xFF\xD8\xFF";
inline constexpr std::string_view npy_signature = "\x93NUMPY";

Frame decode_png(std::string_view bytes);
Frame decode_jpeg(std::string_view bytes);
Frame decode_npy(std::string_view bytes);

/// A .cube colour table, laid out as core/lut_layout.hpp says.
Frame decode_cube(std::string_view text);

/// `frame` is u8 or u16, in the stored layout. A `preset` that is not empty goes into a text chunk.
std::string encode_png(const Frame& frame, const std::string& preset);

/// `frame` is u8 with one or three channels, in the stored layout.
std::string encode_jpeg(const Frame& frame);

std::string encode_npy(const Frame& frame);

/// The preset that `encode_png` put into a file, if any.
std::optional<std::string> preset_in_png(std::string_view bytes);

}  // namespace tt
