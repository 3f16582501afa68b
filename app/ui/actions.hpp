// The one list of what menus and keys can do.
#pragma once

#include <span>
#include <string>

#include "app/ui/keys.hpp"
#include "app/ui/ui.hpp"

namespace tt::ui {

struct Action {
  std::string_view menu;
  const char* label;
  int key;  ///< Or 0.
  int modifiers;
  void (*run)(Context&);
  bool (*enabled)(const Context&) = nullptr;
  bool (*checked)(const Context&) = nullptr;
  bool starts_group = false;

  Shortcut shortcut() const { return {key, modifiers}; }
};

constexpr Shortcut continue_shortcut{key::function(5)};

/// As the user has to press it, on the desktop or in a browser.
std::string shortcut_text(const Context& ui, Shortcut shortcut);

std::span<const Action> all_actions();

/// The rows of one menu.
void menu_items(Context& ui, std::string_view menu);

void load_builtin_preset(Context& ui, const std::string& name);

/// Whether Dear ImGui is to see this key. Tab is a shortcut, unless a field or a dialog has the keyboard.
bool toolkit_takes(const Context& ui, int code);

/// Runs the action that has this shortcut, if it is enabled and the key is not being typed. Returns whether there is
/// one.
bool run_shortcut(Context& ui, Shortcut pressed, bool repeated);

}  // namespace tt::ui
