#include "tests/bench/peers.hpp"

namespace tt::bench {

std::vector<PeerRoute> npp_routes(const Stack& /*stack*/, const LinearImages& /*images*/, cudaStream_t /*stream*/) {
  return {};
}

}  // namespace tt::bench
