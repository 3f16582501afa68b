#pragma once

#include "app/cli/arguments.hpp"
#include "app/viewer/restart.hpp"

namespace tt {

/// What a window starts with: the last process's handover, or else the arguments and the settings. Throws if a file
/// that the arguments name is missing, or the screenshot would overwrite one.
Handover starting_point(const Arguments& arguments);

}  // namespace tt
