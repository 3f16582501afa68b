// Reproduces what the window shows as a POSIX shell command or as library code.
#pragma once

#include <string>

#include "engine/graph/preset.hpp"
#include "media/sources/source.hpp"

namespace tt {

/// Quotes a word for the shell, unless it needs no quoting.
std::string shell_quoted(std::string_view word);

/// The command that opens the window on the same result, from the same folder. Bypassed stages are left out.
std::string command_line(const SourceSpec& source, Preset preset);

/// `python_code` and `cpp_code` return a line of code that builds the same stack with the Python or C++ library.
std::string python_code(const Stack& stack);
std::string cpp_code(const Stack& stack);

}  // namespace tt
