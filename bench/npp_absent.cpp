#include "bench/peers.hpp"

namespace tt::bench {

std::vector<PeerRoute> npp_routes(const Stack& /*stack*/, const LinearImages& /*images*/,
                                  const std::vector<NamedFrame>& /*others*/, cudaStream_t /*stream*/) {
  return {};
}

}  // namespace tt::bench
