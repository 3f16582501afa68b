#pragma once

#include <chrono>

namespace tt {

/// Returns the seconds since an arbitrary epoch, from a monotonic clock.
inline double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace tt
