// Users' kernel files, for the commands that have no window.
#pragma once

#include "app/cli/arguments.hpp"

namespace tt {

/// Compiles those of the stages that are not bypassed. Throws a `UsageError` for a value that a file has no place for,
/// and an `Error` for a file that does not compile or is not allowed.
void build_kernels(Arguments& arguments);

/// Throws an `Error` if the last run of a checked kernel went outside an image.
void refuse_stray_access(const Stack& stack);

}  // namespace tt
