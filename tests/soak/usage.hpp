#pragma once

#include <array>

namespace tt::soak {

struct Resource {
  const char* name;
  double slack;  ///< How much the resource's minimum usage may rise.
};

inline constexpr std::array<Resource, 4> resources{
    {{"host MiB", 16}, {"GPU MiB", 16}, {"descriptors", 0}, {"GL objects", 2}}};

using Usage = std::array<double, resources.size()>;

/// Measures the resource usage of this process and its current GL context. GPU memory is that of the whole device, or 0
/// without one.
Usage measure_usage();

}  // namespace tt::soak
