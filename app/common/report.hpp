#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <set>
#include <string>
#include <string_view>

namespace tt {

/// Prints "texeltap: `message`" to standard error.
inline void report(std::string_view message) { std::fputs(fmt::format("texeltap: {}\n", message).c_str(), stderr); }

/// The same, unless it has been said before, as it is when a data set is read again. For one thread only.
inline void report_once(const std::string& message) {
  constexpr std::size_t most_remembered = 1000;
  static std::set<std::string> said;
  if (said.contains(message)) return;
  if (said.size() < most_remembered) said.insert(message);
  report(message);
}

}  // namespace tt
