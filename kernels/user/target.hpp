#pragma once

#include <map>
#include <string>

namespace tt::rtc {

/// A stage's build settings for its kernel file, as text by key. Keys that the build does not know are ignored.
using Settings = std::map<std::string, std::string>;

struct Target {
  int capability = 0;  ///< The GPU's compute capability, such as 90 for sm_90, or 0 for the CPU.
  bool checked = false;
  Settings settings;
  bool tests_bounds = true;  ///< Whether views check bounds. Only the benchmark turns this off, to time the checks.

  auto operator<=>(const Target&) const = default;
};

}  // namespace tt::rtc
