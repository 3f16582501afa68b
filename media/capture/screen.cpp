#include "media/capture/screen.hpp"

#include <algorithm>
#include <charconv>

#include "core/error.hpp"
#include "core/param.hpp"
#include "media/capture/x11_display.hpp"

namespace tt {

CaptureTarget CaptureTarget::parse_screen(std::string_view text) {
  if (text.empty() || parse_count(text)) return {.monitor = parse_count(text)};
  const std::vector<std::string> fields = split(text, "+");
  const auto offset = [&](std::size_t i) {
    return fields.size() == 3 ? parse_count(fields[i]).value_or(max_side) : max_side;
  };
  if (std::max(offset(1), offset(2)) >= max_side)
    throw UsageError("screen: takes nothing, a monitor's number, or WxH+X+Y, not '{}'", text);
  const Size size = parse_size(fields[0]);
  return {.region = Region{static_cast<int>(offset(1)), static_cast<int>(offset(2)), size.width, size.height}};
}

CaptureTarget CaptureTarget::parse_window(std::string_view text) {
  const bool hexadecimal = text.starts_with("0x");
  const char* const end = std::to_address(text.end());
  std::uint32_t id = 0;
  const auto read =
      std::from_chars(std::to_address(text.begin() + (hexadecimal ? 2 : 0)), end, id, hexadecimal ? 16 : 10);
  if (read.ec != std::errc{} || read.ptr != end)
    throw UsageError("window: takes an id as xwininfo gives it, such as 0x1a00007, not '{}'", text);
  return {.window = id};
}

std::vector<CaptureChoice> capture_choices() {
  const x11::Display display;
  std::vector<CaptureChoice> choices{{"The whole screen", "screen:"}};
  const std::vector<Region> monitors = display.monitors();
  for (std::size_t i = 0; i < monitors.size() && monitors.size() > 1; ++i)
    choices.push_back(
        {fmt::format("Monitor {}, {}x{}", i, monitors[i].width, monitors[i].height), fmt::format("screen:{}", i)});
  for (const xcb_window_t window : display.windows()) {
    const std::string title = display.title_of(window);
    if (!title.empty() && display.place_of(window) && !display.is_ours(window))
      choices.push_back({title, fmt::format("window:{:#x}", window)});
  }
  return choices;
}

}  // namespace tt
