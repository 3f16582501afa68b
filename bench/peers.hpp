#pragma once

#include <string>
#include <vector>

#include "bench/timing.hpp"
#include "engine/runtime/processor.hpp"

namespace tt::bench {

struct PeerRoute {
  std::string name;
  Work work;
};

/// Returns the NPP implementations of the stack's work, of which the fastest counts. For an empty stack, the work is a
/// histogram. Empty in a build without NPP.
std::vector<PeerRoute> npp_routes(const Stack& stack, const LinearImages& images, const std::vector<NamedFrame>& others,
                                  cudaStream_t stream);

}  // namespace tt::bench
