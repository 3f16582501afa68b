// Takes the place of this folder in a build without CUDA.
#include "core/error.hpp"
#include "kernels/backend.hpp"
#include "kernels/user/compiler.hpp"

namespace tt {

std::unique_ptr<Backend> make_cuda_backend() { throw Error("{}", probe_cuda().obstacle.cause); }

std::string rtc::nvrtc_version() {
  throw Error("a __global__ kernel needs a GPU, and {}", probe_cuda().obstacle.cause);
}

rtc::Compiled rtc::compile_with_nvrtc(const std::string& /*text*/, const std::vector<std::string>& /*options*/,
                                      const std::string& /*kernel*/) {
  return {.log = nvrtc_version()};
}

}  // namespace tt
