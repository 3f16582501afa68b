#pragma once

#include <string>

#include "core/files.hpp"

namespace tt::test {

/// Plays the file manager's part in a drag and drop (XDND), and returns when the window has taken the file.
void drop_on_focused_window(const std::string& display_name, const Path& file);

}  // namespace tt::test
