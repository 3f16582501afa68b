// Takes the place of this folder in a build without CUDA.
#include "core/error.hpp"
#include "kernels/backend.hpp"

namespace tt {

std::unique_ptr<Backend> make_cuda_backend() { throw Error("{}", probe_cuda().obstacle.cause); }

}  // namespace tt
