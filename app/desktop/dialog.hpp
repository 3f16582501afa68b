#pragma once

#include <optional>
#include <stop_token>

#include "app/session/document/command.hpp"

namespace tt {

/// Asks through the desktop's own dialog, zenity or kdialog, and waits. Gives nothing if there is no such dialog.
std::optional<DialogAnswer> ask_desktop_for_path(const PathUse& use, const std::stop_token& stop);

}  // namespace tt
