// Takes the place of self_test.cpp in a build without CUDA.
#include "core/error.hpp"
#include "engine/self_test.hpp"

namespace tt {

cuda::FetchCounts run_self_test(unsigned long long /*fetches*/, bool /*corrupted*/) {
  throw Error("{}", probe_cuda().setup_error.cause);
}

}  // namespace tt
