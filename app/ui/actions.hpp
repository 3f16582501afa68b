// The one list of what menus and keys can do.
#pragma once

#include <span>
#include <string>

#include "app/ui/ui.hpp"

namespace tt::ui {

struct Action {
  std::string_view menu;
  const char* label;
  int key;        ///< GLFW's, or 0.
  int modifiers;  ///< GLFW's.
  void (*run)(Context&);
  bool (*enabled)(const Context&) = nullptr;
  bool (*checked)(const Context&) = nullptr;
  bool starts_group = false;

  /// "Ctrl+Shift+S".
  std::string shortcut() const;
};

std::span<const Action> all_actions();

/// The rows of one menu.
void menu_items(Context& ui, std::string_view menu);

void load_builtin_preset(Context& ui, const std::string& name);

/// Runs the action that has this shortcut, if there is one and it is enabled.
void run_shortcut(Context& ui, int key, int modifiers);

}  // namespace tt::ui
