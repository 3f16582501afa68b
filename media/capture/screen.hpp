// Captures an X11 screen or window. This process's own windows are masked out.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/pixels/format_table.hpp"
#include "core/pixels/region.hpp"
#include "media/stream.hpp"

namespace tt {

/// What to capture. With no member set, it is the whole screen.
struct CaptureTarget {
  std::optional<long long> monitor;
  std::optional<Region> region;
  std::optional<std::uint32_t> window;

  /// These parse the text after `screen:` or `window:`, and throw a `UsageError` if it is invalid.
  static CaptureTarget parse_screen(std::string_view text);
  static CaptureTarget parse_window(std::string_view text);

  bool operator==(const CaptureTarget&) const = default;
};

/// Starts a capture that delivers at most `rate` frames a second.
std::unique_ptr<FrameStream> open_capture(const CaptureTarget& target, double rate);

struct CaptureChoice {
  std::string label;
  std::string source;
};

/// Lists what can be captured: the screen, its monitors, and other programs' windows.
std::vector<CaptureChoice> capture_choices();

}  // namespace tt
