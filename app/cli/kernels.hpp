// Users' kernel files, for the commands that have no window.
#pragma once

#include "app/cli/arguments.hpp"

namespace tt {

/// Compiles the kernel files of the stages that are not bypassed. Throws a `UsageError` for a parameter value that a
/// file does not accept, and an `Error` for a file that does not compile or is not allowed.
void build_kernels(Arguments& arguments);

}  // namespace tt
