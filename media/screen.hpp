// Capture of an X11 screen or window. This process's own windows are painted over.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/format_table.hpp"
#include "core/region.hpp"
#include "media/stream.hpp"

namespace tt {

/// With nothing set, the whole screen.
struct CaptureTarget {
  std::optional<long long> monitor;
  std::optional<Region> region;
  std::optional<std::uint32_t> window;

  /// Each reads what follows `screen:` or `window:`, and throws a `UsageError`.
  static CaptureTarget parse_screen(std::string_view text);
  static CaptureTarget parse_window(std::string_view text);

  bool operator==(const CaptureTarget&) const = default;
};

/// It gives a frame at most `rate` times a second.
std::unique_ptr<FrameStream> open_capture(const CaptureTarget& target, double rate);

struct CaptureChoice {
  std::string label;
  std::string source;
};

/// The screen, its monitors, and other programs' windows.
std::vector<CaptureChoice> capture_choices();

}  // namespace tt
