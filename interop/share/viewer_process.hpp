// Starting a viewer from the program that shows pictures.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace tt::share {

bool has_display();

/// The new process outlives its caller, and holds none of the caller's files open. Throws an `Error`.
pid_t spawn_apart(std::vector<std::string> words);

}  // namespace tt::share
