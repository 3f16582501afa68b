#pragma once

#include "app/cli/arguments.hpp"
#include "app/host/gui_host.hpp"

namespace tt {

/// Opens or serves the window, and returns when it is closed. The window shows the sources on the command line, or the
/// state handed over by the previous process after a restart.
void run_view(const Arguments& arguments, const Pilot& pilot = {});

}  // namespace tt
