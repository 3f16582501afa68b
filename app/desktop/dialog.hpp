#pragma once

#include <optional>
#include <stop_token>

#include "app/session/document/command.hpp"

namespace tt {

/// Asks for a path with the desktop's file dialog (zenity or kdialog), and blocks until it closes. Returns nothing if
/// there is no such dialog.
std::optional<DialogAnswer> ask_desktop_for_path(const PathUse& use, const std::stop_token& stop);

}  // namespace tt
