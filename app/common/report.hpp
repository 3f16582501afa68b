#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <string_view>

namespace tt {

/// Prints "texeltap: `message`" to standard error.
inline void report(std::string_view message) { std::fputs(fmt::format("texeltap: {}\n", message).c_str(), stderr); }

}  // namespace tt
