#pragma once

#include <array>

namespace tt::soak {

struct Resource {
  const char* name;
  double slack;  ///< By how much its least use may rise.
};

inline constexpr std::array<Resource, 4> resources{
    {{"host MiB", 16}, {"GPU MiB", 16}, {"descriptors", 0}, {"GL objects", 2}}};

using Usage = std::array<double, resources.size()>;

/// Of this process and its current GL context. GPU memory is the whole device's, and 0 without one.
Usage measure_usage();

}  // namespace tt::soak
