// Where the samples of a dump lie: `WxH:LAYOUT[:PITCH[:OFFSET]]`.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/format_table.hpp"
#include "core/frame.hpp"

namespace tt {

struct RawLayout {
  enum class Order : std::uint8_t { gray, rg, rgb, bgr, rgba, bgra, nv12, i420, yuyv, p010 };
  static constexpr std::array<std::string_view, 10> order_names{"gray", "rg",   "rgb",  "bgr",  "rgba",
                                                                "bgra", "nv12", "i420", "yuyv", "p010"};

  /// One channel's samples. `start` counts from the frame's first byte.
  struct Channel {
    Size size;
    long long start = 0;
    long long x_stride = 0;
    long long y_stride = 0;
  };

  Size size;
  Order order = Order::gray;
  Sample sample = Sample::u8;
  bool planar = false;
  char only_plane = 0;  ///< 'y', 'u' or 'v', for that plane alone.
  long long pitch = 0;  ///< Of the first plane. 0 means no padding.
  long long offset = 0;

  /// Throws a `UsageError`.
  static RawLayout parse(std::string_view text);

  /// What `parse` reads back.
  std::string text() const;

  bool is_yuv() const { return order >= Order::nv12; }
  long long least_pitch() const;

  /// Red, green, blue and the fourth, as far as there are any; or Y, U and V.
  std::vector<Channel> channels() const;

  /// From one frame to the next.
  long long frame_stride() const;

  /// Up to the end of the last sample, as the last row need not be padded.
  long long frame_size() const;

  /// The frame whose first byte is `start`, which is after the offset. It has no owner.
  Frame frame(unsigned char* start, YuvMatrix matrix = bt601) const;

  bool operator==(const RawLayout&) const = default;
};

}  // namespace tt
