// Starts a viewer process from the program that calls `show`.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace tt::share {

bool has_display();

/// Starts a detached process, which outlives the caller and keeps none of the caller's files open. Throws an `Error` on
/// failure.
pid_t spawn_apart(std::vector<std::string> words);

}  // namespace tt::share
