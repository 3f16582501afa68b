#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/pixels/array_layout.hpp"
#include "core/pixels/raw_layout.hpp"
#include "core/pixels/yuv.hpp"
#include "core/source_name.hpp"

namespace tt {

enum class ComplexPart : std::uint8_t { magnitude, phase, real, imaginary };

/// Describes a raw Bayer mosaic. `ReadOptions::raw` describes its rows as greyscale.
struct Mosaic {
  int width = 0;
  int bits = 8;
  /// MIPI CSI-2 packing of 10 or 12 bits: the high bytes of a few pixels, then one byte with their low bits.
  bool packed = false;
  bool operator==(const Mosaic&) const = default;
};

struct ReadOptions {
  std::optional<RawLayout> raw;
  std::optional<YuvMatrix> yuv;
  long long index = 0;
  std::optional<Axes> axes;
  std::optional<Alpha> alpha;  ///< `Alpha::opaque` means that the fourth channel is padding.
  bool rounds = false;         ///< Integers and float64 may lose precision in the conversion to f32.
  std::optional<double> rate;
  std::optional<Colour> encoding;
  std::optional<ComplexPart> complex;
  std::optional<Mosaic> mosaic;

  /// Parses a source's options. Throws a `UsageError` if one is invalid.
  static ReadOptions parse(const SourceName::Options& options);

  bool operator==(const ReadOptions&) const = default;
};

/// Describes a key of `SourceName::options`, which is also a command-line flag.
struct ReadOptionSpec {
  std::string_view key;
  const char* value;
  const char* help;
};

inline constexpr std::array<ReadOptionSpec, 9> read_option_specs{{
    {"raw", "WxH:LAYOUT[:PITCH[:OFFSET]]", "It is a dump of pixels, such as 640x480:bgr8 or 1920x1080:nv12"},
    {"yuv", "MATRIX", "The matrix of a video or a YUV dump: bt601, bt709 or bt2020, with -full for full range"},
    {"index", "N", "Which page, layer, batch entry or channel, from 0"},
    {"axes", "AXES", "An array's last axes: hwc, chw or nhw"},
    {"alpha", "KIND", "The last of two or four channels: straight, premultiplied, padding or none"},
    {"encoding", "NAME",
     "What its values are: data, srgb, linear, display-p3, rec2020, pq, hlg, acescg, ycbcr, lab or hsv"},
    {"complex", "PART", "Of complex numbers: magnitude, phase, real or imaginary"},
    {"round", "f32", "Accept that integers beyond 2^24 are rounded to f32"},
    {"rate", "N", "Frames a second, for numbered pictures (25) or a capture (60)"},
}};

}  // namespace tt
