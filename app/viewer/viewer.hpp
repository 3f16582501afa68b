#pragma once

#include <functional>

#include "app/cli/arguments.hpp"
#include "app/viewer/command.hpp"
#include "app/viewer/status.hpp"

namespace tt {

/// Stands in for the user. At each frame it sees what the panels see, and gives commands as they do.
using Pilot = std::function<std::vector<Command>(const Document&, const Status&)>;

/// Opens the window and returns when it is closed. With `--frames` or `--screenshot` nobody is there to read an error
/// in the window, so it is thrown instead.
void run_viewer(const Arguments& arguments, const Pilot& pilot = {});

}  // namespace tt
