// What a page and the server say to each other over the WebSocket. docs/architecture.md gives the format.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <variant>

#include "core/format_table.hpp"

namespace tt::web {

constexpr std::size_t max_hello_size = 1 << 10;
constexpr std::size_t max_message_size = 1 << 18;
constexpr int max_window_side = 8192;
constexpr long long max_window_pixels = 1 << 25;

/// A page's first message. One of the two admits it.
struct Hello {
  std::string token;
  std::string ticket;
};

/// The room that the page has, in device pixels.
struct PageView {
  Size size;
  float scale = 1;  ///< Device pixels for each CSS pixel.
  bool visible = true;

  bool operator==(const PageView&) const = default;
};

/// The whole state of the pointer.
struct Pointer {
  bool inside = false;
  float x = 0;
  float y = 0;
  int buttons = 0;  ///< A bit each for left, right and middle.
};

/// In notches. Up and left are positive.
struct Wheel {
  float x = 0;
  float y = 0;
};

/// A key is pressed and released at once, so that none can stick. The browser repeats one that is held.
struct Keystroke {
  int key = 0;  ///< As in `ui::key`, or 0 for text alone, such as that of a paste.
  bool repeat = false;
  std::string text;  ///< What it types.
};

struct Input {
  std::variant<Pointer, Wheel, Keystroke> event;
  int modifiers = 0;  ///< As in `ui::key`. Every input states them all.
  double time = 0;    ///< By the page's clock. The frames that follow repeat it.
};

/// The oldest unacknowledged frame is on the page's canvas.
struct Acknowledgement {};

/// The file's bytes follow in binary messages.
struct UploadStart {
  std::string name;
  long long size = 0;
};

/// Opens the files that have been uploaded since the last drop.
struct Drop {};

using PageMessage = std::variant<Hello, PageView, Input, Acknowledgement, UploadStart, Drop>;

/// Throws an `Error` that names what is wrong with it.
PageMessage parse_page_message(std::string_view text);

/// A message for a page: the length of the header's JSON text in four bytes, that text, and the payload.
std::string server_message(const nlohmann::json& header, std::string_view payload = {});

}  // namespace tt::web
