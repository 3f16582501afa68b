#include "media/capture/x11_display.hpp"

#include <unistd.h>
#include <xcb/randr.h>

#include <cstring>

#include "core/error.hpp"

namespace tt::x11 {
namespace {

constexpr const char* under_wayland =
    "this is a Wayland session, which does not let a program read the screen; log in to an X11 session, or capture one "
    "X11 program with window:ID";

bool is_set(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr && value[0] != 0;
}

}  // namespace

Display::Display() {
  int number = 0;
  *connection_.out() = xcb_connect(nullptr, &number);
  if (xcb_connection_has_error(get()) != 0) {
    if (is_set("WAYLAND_DISPLAY")) throw Error("{}", under_wayland);
    if (is_set("DISPLAY")) throw Error("the display {} cannot be opened for capture", std::getenv("DISPLAY"));
    throw Error("there is no display to capture, as DISPLAY is not set");
  }
  xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(get()));
  for (; number > 0; --number) xcb_screen_next(&screens);
  root_ = screens.data->root;
}

bool Display::has_extension(std::string_view name) const {
  const auto reply = ask(xcb_query_extension, xcb_query_extension_reply, name.size(), std::data(name));
  return reply && reply->present != 0;
}

void Display::need_readable_screen() const {
  if (is_set("WAYLAND_DISPLAY") || has_extension("XWAYLAND")) throw Error("{}", under_wayland);
}

std::vector<Region> Display::monitors() const {
  std::vector<Region> regions;
  if (!has_extension("RANDR")) return regions;
  const auto reply = ask(xcb_randr_get_monitors, xcb_randr_get_monitors_reply, root_, 1);
  if (!reply) return regions;
  for (auto at = xcb_randr_get_monitors_monitors_iterator(reply.get()); at.rem > 0; xcb_randr_monitor_info_next(&at))
    regions.push_back({at.data->x, at.data->y, at.data->width, at.data->height});
  return regions;
}

std::vector<xcb_window_t> Display::windows() const {
  if (auto managed = numbers(root_, "_NET_CLIENT_LIST"); !managed.empty()) return managed;
  const auto tree = ask(xcb_query_tree, xcb_query_tree_reply, root_);
  if (!tree) return {};
  const std::span children(xcb_query_tree_children(tree.get()), tree->children_len);
  return {children.begin(), children.end()};
}

std::optional<Region> Display::place_of(xcb_window_t window) const {
  const auto state = ask(xcb_get_window_attributes, xcb_get_window_attributes_reply, window);
  const auto geometry = ask(xcb_get_geometry, xcb_get_geometry_reply, window);
  const auto corner = ask(xcb_translate_coordinates, xcb_translate_coordinates_reply, window, root_, 0, 0);
  if (!state || !geometry || !corner || state->map_state != XCB_MAP_STATE_VIEWABLE) return std::nullopt;
  return Region{corner->dst_x, corner->dst_y, geometry->width, geometry->height};
}

std::string Display::title_of(xcb_window_t window) const {
  const std::string title = property(window, "_NET_WM_NAME");
  return title.empty() ? property(window, "WM_NAME") : title;
}

bool Display::is_ours(xcb_window_t window) const {
  return numbers(window, "_NET_WM_PID") == std::vector{static_cast<std::uint32_t>(getpid())};
}

std::string Display::property(xcb_window_t window, std::string_view name) const {
  constexpr int most_words = 1 << 14;
  const auto atom = ask(xcb_intern_atom, xcb_intern_atom_reply, 1, name.size(), std::data(name));
  if (!atom || atom->atom == XCB_ATOM_NONE) return {};
  const auto reply = ask(xcb_get_property, xcb_get_property_reply, 0, window, atom->atom, XCB_ATOM_ANY, 0, most_words);
  if (!reply) return {};
  return {static_cast<const char*>(xcb_get_property_value(reply.get())),
          static_cast<std::size_t>(xcb_get_property_value_length(reply.get()))};
}

std::vector<std::uint32_t> Display::numbers(xcb_window_t window, std::string_view name) const {
  const std::string bytes = property(window, name);
  std::vector<std::uint32_t> values(bytes.size() / sizeof(std::uint32_t));
  bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(std::uint32_t));
  return values;
}

}  // namespace tt::x11
