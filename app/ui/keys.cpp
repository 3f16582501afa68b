#include "app/ui/keys.hpp"

#include <fmt/format.h>

namespace tt::ui {
namespace {

std::string key_name(int code) {
  switch (code) {
    case ' ': return "Space";
    case key::tab: return "Tab";
    case key::page_up: return "Page Up";
    case key::page_down: return "Page Down";
    case key::home: return "Home";
    case key::up: return "Up";
    case key::down: return "Down";
    case key::left: return "Left";
    case key::right: return "Right";
    default: return code > key::function(0) ? fmt::format("F{}", code - key::function(0)) : fmt::format("{:c}", code);
  }
}

}  // namespace

Shortcut Shortcut::for_browser() const {
  if (key == key::function(12)) return {key::function(8), modifiers};
  if (key == key::function(5)) return {key::function(2), modifiers};
  const bool kept =
      key == 'W' || key == 'N' || key == 'Q' || key == 'R' || (key == 'C' && (modifiers & key::shift) != 0);
  return kept && (modifiers & key::ctrl) != 0 ? Shortcut{key, (modifiers & ~key::ctrl) | key::alt} : *this;
}

bool Shortcut::repeats() const {
  return (key == 'Z' && (modifiers & key::ctrl) != 0) || key == 'E' || key == ',' || key == '.' || key == key::left ||
         key == key::right;
}

std::string Shortcut::text() const {
  if (key == 0) return {};
  const auto named = [&](int modifier, const char* name) { return (modifiers & modifier) != 0 ? name : ""; };
  return fmt::format("{}{}{}{}", named(key::ctrl, "Ctrl+"), named(key::alt, "Alt+"), named(key::shift, "Shift+"),
                     key_name(key));
}

}  // namespace tt::ui
