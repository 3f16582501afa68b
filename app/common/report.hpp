#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <set>
#include <string>
#include <string_view>

namespace tt {

/// Each prints a line to standard error, after "error: ", "warning: " or "note: ".
inline void report_error(std::string_view message) { std::fputs(fmt::format("error: {}\n", message).c_str(), stderr); }
inline void report_warning(std::string_view message) {
  std::fputs(fmt::format("warning: {}\n", message).c_str(), stderr);
}
inline void report_note(std::string_view message) { std::fputs(fmt::format("note: {}\n", message).c_str(), stderr); }

/// Prints a warning once, so that it is not repeated when a data set is read again. It is not thread-safe.
inline void warn_once(const std::string& message) {
  constexpr std::size_t most_remembered = 1000;
  static std::set<std::string> given;
  if (given.contains(message)) return;
  if (given.size() < most_remembered) given.insert(message);
  report_warning(message);
}

}  // namespace tt
