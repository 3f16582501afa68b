#pragma once

#include <string>

/// Key codes and modifiers, with GLFW's numbering. A printable key has the code of its upper-case character.
namespace tt::ui::key {

constexpr int escape = 256;
constexpr int enter = 257;
constexpr int tab = 258;
constexpr int backspace = 259;
constexpr int insert = 260;
constexpr int erase = 261;
constexpr int right = 262;
constexpr int left = 263;
constexpr int down = 264;
constexpr int up = 265;
constexpr int page_up = 266;
constexpr int page_down = 267;
constexpr int home = 268;
constexpr int end = 269;
constexpr int function(int number) { return 289 + number; }

constexpr int shift = 1;
constexpr int ctrl = 2;
constexpr int alt = 4;

}  // namespace tt::ui::key

namespace tt::ui {

struct Shortcut {
  int key = 0;
  int modifiers = 0;

  /// Returns an alternative shortcut if browsers reserve this one, and otherwise this one.
  Shortcut for_browser() const;

  /// Whether the shortcut auto-repeats while it is held.
  bool repeats() const;

  /// Returns the shortcut as text, for example "Ctrl+Shift+S", or an empty string if it has no key.
  std::string text() const;

  bool operator==(const Shortcut&) const = default;
};

}  // namespace tt::ui
