#pragma once

#include <map>
#include <string>

namespace tt::rtc {

/// What a stage asks of its file's build, by key and as text. Keys that mean nothing to the build are passed over.
using Settings = std::map<std::string, std::string>;

struct Target {
  int capability = 0;  ///< The GPU's, as 90 for sm_90, or 0 for the CPU.
  bool checked = false;
  Settings settings;
  bool tests_bounds = true;  ///< Only the benchmark turns the views' tests off, to time them.

  auto operator<=>(const Target&) const = default;
};

}  // namespace tt::rtc
