#include "tests/window/selections.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/handle.hpp"
#include "tests/support/sandbox.hpp"

// Last, as it defines many common words as macros.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace tt::test {

void drop_on_focused_window(const std::string& display_name, const Path& file) {
  const Handle<Display*, XCloseDisplay> connection(XOpenDisplay(display_name.c_str()));
  Display* const display = connection.get();
  const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
  ::Window target = 0;
  int revert = 0;
  XGetInputFocus(display, &target, &revert);
  const ::Window source = XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);

  const auto send = [&](const char* type, std::array<unsigned long, 5> data) {
    XEvent event{.xclient = {.type = ClientMessage, .window = target, .message_type = atom(type), .format = 32}};
    std::ranges::copy(data, event.xclient.data.l);
    XSendEvent(display, target, False, NoEventMask, &event);
  };
  constexpr unsigned long version = 5;
  send("XdndEnter", {source, version << 24, atom("text/uri-list")});
  send("XdndDrop", {source});

  XEvent event{};
  const auto receive = [&](int type) {
    if (!eventually([&] { return XCheckTypedEvent(display, type, &event) == True; }))
      throw Error("the window took no drop");
  };
  receive(SelectionRequest);
  const XSelectionRequestEvent asked = event.xselectionrequest;
  const std::string list = "file://" + file.string() + "\r\n";
  XChangeProperty(display, target, asked.property, asked.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
  event.xselection = {.type = SelectionNotify,
                      .requestor = target,
                      .selection = asked.selection,
                      .target = asked.target,
                      .property = asked.property};
  XSendEvent(display, target, False, NoEventMask, &event);
  receive(ClientMessage);
}

std::string clipboard_text(const std::string& display_name) {
  const Handle<Display*, XCloseDisplay> connection(XOpenDisplay(display_name.c_str()));
  Display* const display = connection.get();
  if (display == nullptr) throw Error("cannot open display {}", display_name);
  const ::Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  const Atom clipboard = XInternAtom(display, "CLIPBOARD", False);
  XConvertSelection(display, clipboard, XInternAtom(display, "UTF8_STRING", False), clipboard, window, CurrentTime);
  XEvent answer{};
  if (!eventually([&] { return XCheckTypedEvent(display, SelectionNotify, &answer) == True; }))
    throw Error("the clipboard's owner did not answer");
  XTextProperty text{};
  if (XGetTextProperty(display, window, &text, clipboard) == 0) return {};
  const Handle<unsigned char*, XFree> owner(text.value);
  return {text.value, text.value + text.nitems};
}

}  // namespace tt::test
