// The X server requests that screen capture needs. It uses XCB, which reports each error to its request, whereas Xlib
// has one global handler that exits.
#pragma once

#include <xcb/xcb.h>

#include <cstdlib>
#include <span>

#include "core/handle.hpp"
#include "media/capture/screen.hpp"

namespace tt::x11 {

class Display {
 public:
  /// Connects to the X server that DISPLAY names. Throws an `Error` if there is none.
  Display();

  xcb_connection_t* get() const { return connection_.get(); }
  xcb_window_t root() const { return root_; }

  /// Sends a request and waits for its reply, which is null after an error.
  template <class Request, class Answer, class... Values>
  auto ask(Request request, Answer answer, Values... values) const {
    auto* reply = answer(get(), request(get(), values...), nullptr);
    return std::unique_ptr<std::remove_pointer_t<decltype(reply)>, void (*)(void*)>(reply, std::free);
  }

  /// Waits for a checked request that has no reply, and returns whether it succeeded.
  bool succeeds(xcb_void_cookie_t request) const {
    return !Handle<xcb_generic_error_t*, free>(xcb_request_check(get(), request));
  }

  bool has_extension(std::string_view name) const;

  /// Throws an `Error` under Wayland, where the root window reads as black.
  void need_readable_screen() const;

  std::vector<Region> monitors() const;

  /// Lists the applications' top-level windows, whether visible or not.
  std::vector<xcb_window_t> windows() const;

  /// Returns a window's rectangle on the screen, or nothing if it is not visible.
  std::optional<Region> place_of(xcb_window_t window) const;

  std::string title_of(xcb_window_t window) const;
  bool is_ours(xcb_window_t window) const;

 private:
  std::string property(xcb_window_t window, std::string_view name) const;
  std::vector<std::uint32_t> numbers(xcb_window_t window, std::string_view name) const;

  Handle<xcb_connection_t*, xcb_disconnect> connection_;
  xcb_window_t root_ = 0;
};

}  // namespace tt::x11
