#pragma once

#include <string>

/// Keys and modifiers, numbered as GLFW does. A key that prints something has the code of that character, in upper
/// case.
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

  /// Another one if browsers keep this one for themselves, and else the same.
  Shortcut for_browser() const;

  /// Whether it acts again and again while it is held.
  bool repeats() const;

  /// "Ctrl+Shift+S". Empty if there is no key.
  std::string text() const;

  bool operator==(const Shortcut&) const = default;
};

}  // namespace tt::ui
