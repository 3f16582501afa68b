// The WebSocket messages between a browser page and the server. docs/architecture.md gives the format.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <variant>

#include "core/pixels/format_table.hpp"

namespace tt::web {

constexpr std::size_t max_hello_size = 1 << 10;
constexpr std::size_t max_message_size = 1 << 18;
constexpr int max_window_side = 8192;
constexpr long long max_window_pixels = 1 << 25;

/// A page's first message. Either the token or a ticket authenticates the page.
struct Hello {
  std::string token;
  std::string ticket;
};

/// The size of the page's viewport, in device pixels.
struct PageView {
  Size size;
  float scale = 1;  ///< The device pixel ratio: device pixels per CSS pixel.
  bool visible = true;

  bool operator==(const PageView&) const = default;
};

/// The whole state of the pointer.
struct Pointer {
  bool inside = false;
  float x = 0;
  float y = 0;
  int buttons = 0;  ///< A bit mask of the left, right and middle buttons.
};

/// A mouse wheel movement, in notches. Up and left are positive.
struct Wheel {
  float x = 0;
  float y = 0;
};

/// A key press with an immediate release, so that no key can get stuck. The browser auto-repeats a key that is held.
struct Keystroke {
  int key = 0;  ///< A `ui::key` code, or 0 for text without a key, such as pasted text.
  bool repeat = false;
  std::string text;  ///< The text that the keystroke types.
};

struct Input {
  std::variant<Pointer, Wheel, Keystroke> event;
  int modifiers = 0;  ///< A mask of `ui::key` modifiers. Every input carries the full modifier state.
  double time = 0;    ///< A timestamp from the page's clock, which later frames echo back.
};

/// Acknowledges that the oldest unacknowledged frame has been drawn on the page's canvas.
struct Acknowledgement {};

/// Starts a file upload. The file's bytes follow in binary messages.
struct UploadStart {
  std::string name;
  long long size = 0;
};

/// Opens the files that have been uploaded since the last drop.
struct Drop {};

using PageMessage = std::variant<Hello, PageView, Input, Acknowledgement, UploadStart, Drop>;

/// Parses a message from a page. Throws an `Error` that says what is wrong with an invalid one.
PageMessage parse_page_message(std::string_view text);

/// Encodes a message for a page: the length of the header's JSON text in four bytes, that text, and the payload.
std::string server_message(const nlohmann::json& header, std::string_view payload = {});

}  // namespace tt::web
