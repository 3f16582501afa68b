#include "tests/window/desktop.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/handle.hpp"
#include "tests/support/sandbox.hpp"

// Last, as it defines many common words as macros.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace tt::test {
namespace {

Handle<Display*, XCloseDisplay> connect(const std::string& display_name) {
  Handle<Display*, XCloseDisplay> connection(XOpenDisplay(display_name.c_str()));
  if (!connection) throw Error("cannot open display {}", display_name);
  return connection;
}

::Window focused_window(Display* display) {
  ::Window window = 0;
  int revert = 0;
  XGetInputFocus(display, &window, &revert);
  return window;
}

void set_state(Display* display, ::Window window, long state) {
  const Atom property = XInternAtom(display, "WM_STATE", False);
  const std::array<long, 2> value{state, None};
  XChangeProperty(display, window, property, property, 32, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(value.data()), value.size());
  state == IconicState ? XUnmapWindow(display, window) : XMapWindow(display, window);
}

}  // namespace

void drop_on_focused_window(const std::string& display_name, const Path& file) {
  const auto connection = connect(display_name);
  Display* const display = connection.get();
  const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
  const ::Window target = focused_window(display);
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
  const auto connection = connect(display_name);
  Display* const display = connection.get();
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

std::function<void()> minimise_focused_window(const std::string& display) {
  const auto connection = connect(display);
  const ::Window window = focused_window(connection.get());
  set_state(connection.get(), window, IconicState);
  return [=] { set_state(connect(display).get(), window, NormalState); };
}

void set_dots_per_inch(const std::string& display, int dots) {
  const auto connection = connect(display);
  const std::string resources = fmt::format("Xft.dpi: {}\n", dots);
  XChangeProperty(connection.get(), XDefaultRootWindow(connection.get()), XA_RESOURCE_MANAGER, XA_STRING, 8,
                  PropModeReplace, reinterpret_cast<const unsigned char*>(resources.data()),
                  static_cast<int>(resources.size()));
}

}  // namespace tt::test
