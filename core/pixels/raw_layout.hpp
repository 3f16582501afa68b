// The memory layout of a raw pixel buffer or dump, written as `WxH:LAYOUT[:PITCH[:OFFSET]]`.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/pixels/format_table.hpp"
#include "core/pixels/frame.hpp"

namespace tt {

struct RawLayout {
  enum class Order : std::uint8_t { gray, rg, rgb, bgr, rgba, bgra, nv12, i420, yuyv, p010 };
  static constexpr std::array<std::string_view, 10> order_names{"gray", "rg",   "rgb",  "bgr",  "rgba",
                                                                "bgra", "nv12", "i420", "yuyv", "p010"};

  /// The position of one channel's samples. `start` is the offset from the frame's first byte.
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
  char only_plane = 0;  ///< 'y', 'u' or 'v' to read only that plane, or 0 for all.
  long long pitch = 0;  ///< The first plane's row pitch. 0 means no padding.
  long long offset = 0;

  /// Parses `WxH:LAYOUT[:PITCH[:OFFSET]]`. Throws a `UsageError` if it is invalid.
  static RawLayout parse(std::string_view text);

  /// Formats the layout as text that `parse` reads back.
  std::string text() const;

  bool is_yuv() const { return order >= Order::nv12; }
  long long least_pitch() const;

  /// Returns the channels that the layout has, in the order red, green, blue, fourth, or in the order Y, U, V.
  std::vector<Channel> channels() const;

  /// The distance in bytes from one frame to the next.
  long long frame_stride() const;

  /// A frame's size in bytes, up to the end of its last sample. The last row need not be padded.
  long long frame_size() const;

  /// Returns a non-owning frame whose first byte is at `start`. The caller has already added `offset` to `start`.
  Frame frame(unsigned char* start, YuvMatrix matrix = bt601) const;

  bool operator==(const RawLayout&) const = default;
};

}  // namespace tt
