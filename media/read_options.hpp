#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/array_layout.hpp"
#include "core/raw_layout.hpp"
#include "core/source_name.hpp"
#include "core/yuv.hpp"

namespace tt {

struct ReadOptions {
  std::optional<RawLayout> raw;
  YuvMatrix yuv = bt601;
  long long index = 0;
  std::optional<Axes> axes;
  std::optional<Alpha> alpha;  ///< `Alpha::opaque` stands for padding.
  bool rounds = false;         ///< Integers and float64 may lose digits to f32.
  std::optional<double> rate;

  /// Throws a `UsageError`.
  static ReadOptions parse(const SourceName::Options& options);

  bool operator==(const ReadOptions&) const = default;
};

/// A key of `SourceName::options`, which is also a flag.
struct ReadOptionSpec {
  std::string_view key;
  const char* value;
  const char* help;
};

inline constexpr std::array<ReadOptionSpec, 7> read_option_specs{{
    {"raw", "WxH:LAYOUT[:PITCH[:OFFSET]]", "It is a dump of pixels, such as 640x480:bgr8 or 1920x1080:nv12"},
    {"yuv", "MATRIX", "A YUV dump's matrix: bt601, bt709 or bt2020, with -full for full range"},
    {"index", "N", "Which page, layer, batch entry or channel, from 0"},
    {"axes", "AXES", "An array's last axes: hwc, chw or nhw"},
    {"alpha", "KIND", "The last of two or four channels: straight, premultiplied, padding or none"},
    {"round", "f32", "Accept that integers beyond 2^24 are rounded to f32"},
    {"rate", "N", "Frames a second, for numbered pictures (25) or a capture (60)"},
}};

}  // namespace tt
