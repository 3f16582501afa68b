// Simulates what other desktop programs do to a window.
#pragma once

#include <functional>
#include <string>

#include "core/platform/files.hpp"

namespace tt::test {

/// Plays the file manager's part in a drag and drop (XDND), and returns when the window has taken the file.
void drop_on_focused_window(const std::string& display_name, const Path& file);

/// Returns the clipboard's text. Empty if the clipboard has no owner.
std::string clipboard_text(const std::string& display);

/// Acts as the window manager to minimise the focused window, and returns a function that restores it.
std::function<void()> minimise_focused_window(const std::string& display);

/// Sets the DPI for windows that open later.
void set_dots_per_inch(const std::string& display, int dots);

}  // namespace tt::test
