#pragma once

#include <string>

#include "core/files.hpp"

namespace tt::test {

/// Plays the file manager's part in a drag and drop (XDND), and returns when the window has taken the file.
void drop_on_focused_window(const std::string& display_name, const Path& file);

/// Empty if nobody owns the clipboard.
std::string clipboard_text(const std::string& display);

}  // namespace tt::test
