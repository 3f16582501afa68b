#pragma once

#include "app/cli/arguments.hpp"
#include "app/host/gui_host.hpp"

namespace tt {

/// Opens or serves the window on what the command line names, or on what the last process handed over, and returns when
/// it is closed.
void run_view(const Arguments& arguments, const Pilot& pilot = {});

}  // namespace tt
