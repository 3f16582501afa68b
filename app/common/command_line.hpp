// What the window shows, as words for a POSIX shell or as code.
#pragma once

#include <string>

#include "engine/graph/preset.hpp"
#include "media/source.hpp"

namespace tt {

/// In quotes, unless a shell takes it as it is.
std::string shell_quoted(std::string_view word);

/// The command that opens the window on the same result, from the same folder. Bypassed stages are left out.
std::string command_line(const SourceSpec& source, Preset preset);

/// A line that makes the same stack with each of the libraries.
std::string python_code(const Stack& stack);
std::string cpp_code(const Stack& stack);

}  // namespace tt
