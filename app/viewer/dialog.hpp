#pragma once

#include <optional>
#include <stop_token>

#include "app/viewer/command.hpp"

namespace tt {

struct DialogAnswer {
  Path path;               ///< Empty if the user cancelled.
  bool confirmed = false;  ///< The file exists, and the dialog has asked whether to replace it.
};

/// Asks through the desktop's own dialog, zenity or kdialog, and waits. Gives nothing if there is no such dialog.
std::optional<DialogAnswer> ask_desktop_for_path(const PathUse& use, const std::stop_token& stop);

}  // namespace tt
