// What other programs on a desktop do to a window.
#pragma once

#include <functional>
#include <string>

#include "core/files.hpp"

namespace tt::test {

/// Plays the file manager's part in a drag and drop (XDND), and returns when the window has taken the file.
void drop_on_focused_window(const std::string& display_name, const Path& file);

/// Empty if nobody owns the clipboard.
std::string clipboard_text(const std::string& display);

/// Plays the window manager's part, for the one window that has the focus, and returns what restores it.
std::function<void()> minimise_focused_window(const std::string& display);

/// For windows that open later.
void set_dots_per_inch(const std::string& display, int dots);

}  // namespace tt::test
