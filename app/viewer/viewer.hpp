#pragma once

#include "app/cli/arguments.hpp"

namespace tt {

/// Opens the window and returns when it is closed. With `--frames` or `--screenshot` nobody is there to read an error
/// in the window, so it is thrown instead.
void run_viewer(const Arguments& arguments);

}  // namespace tt
