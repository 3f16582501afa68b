// The single list of actions that menus and keyboard shortcuts can trigger.
#pragma once

#include <span>
#include <string>

#include "app/ui/keys.hpp"
#include "app/ui/ui.hpp"

namespace tt::ui {

struct Action {
  std::string_view menu;
  const char* label;
  int key;  ///< The shortcut's key, or 0 for none.
  int modifiers;
  void (*run)(Context&);
  bool (*enabled)(const Context&) = nullptr;
  bool (*checked)(const Context&) = nullptr;
  bool starts_group = false;

  Shortcut shortcut() const { return {key, modifiers}; }
};

constexpr Shortcut continue_shortcut{key::function(5)};

/// Returns a shortcut as the user has to press it, which may differ between the desktop and a browser.
std::string shortcut_text(const Context& ui, Shortcut shortcut);

std::span<const Action> all_actions();

/// Draws the items of one menu.
void menu_items(Context& ui, std::string_view menu);

void load_builtin_preset(Context& ui, const std::string& name);

/// Whether this key should be forwarded to Dear ImGui. Tab is a shortcut, unless a field or a dialog has keyboard
/// focus.
bool toolkit_takes(const Context& ui, int code);

/// Runs the action that has this shortcut, if the action is enabled and the user is not typing. Returns whether such an
/// action was found.
bool run_shortcut(Context& ui, Shortcut pressed, bool repeated);

}  // namespace tt::ui
