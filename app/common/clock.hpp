#pragma once

#include <chrono>

namespace tt {

/// Seconds from an arbitrary start, by a clock that never jumps.
inline double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace tt
