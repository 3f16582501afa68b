#pragma once

#include <functional>

#include "app/session/evaluation/status.hpp"
#include "app/session/session.hpp"

namespace tt {

/// Stands in for the user. At each frame it sees what the panels see, and gives commands as they do.
using Pilot = std::function<std::vector<Command>(const Document&, const Status&)>;

/// Hosts a session in a window, and returns when that is closed. Without a `size`, it takes the one that `start` has.
void run_desktop(const SessionOptions& options, const Handover& start, std::optional<Size> size, const Pilot& pilot);

}  // namespace tt
