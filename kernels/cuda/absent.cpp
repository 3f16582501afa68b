// Takes the place of this folder in a build without CUDA.
#include "core/error.hpp"
#include "kernels/backend.hpp"
#include "kernels/exact_integers.hpp"
#include "kernels/launch.hpp"
#include "kernels/sheet.hpp"
#include "kernels/user/compiler.hpp"

namespace tt {

std::unique_ptr<Backend> make_cuda_backend() { throw Error("{}", probe_cuda().setup_error.cause); }

void cuda::select(LaunchList& /*list*/, const Pass& /*pass*/) { throw Error("{}", probe_cuda().setup_error.cause); }
bool cuda::gains_by_inlining(const Pass& /*pass*/) { return false; }
bool cuda::gains_by_chaining(const LaunchList& /*list*/, const Pass& /*first*/, const Pass& /*second*/) {
  return false;
}
bool cuda::has_rgba8_quads(const Operand& /*image*/) { return false; }

bool cuda::rounds_integers_on_device(const ArrayLayout& /*layout*/, const void* /*first*/, StreamHandle /*stream*/) {
  throw Error("{}", probe_cuda().setup_error.cause);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it uses its members in a build with CUDA.
void cuda::SheetBuilder::build(const SheetLayout& /*layout*/, const Frame& /*entry*/,
                               const std::vector<ArrayAxis>& /*batch*/, const ImageView& /*pixels*/,
                               const ImageView& /*ranges*/, StreamHandle /*stream*/) {
  throw Error("{}", probe_cuda().setup_error.cause);
}

std::string rtc::nvrtc_version() {
  throw Error("compiling for a GPU needs CUDA, and {}", probe_cuda().setup_error.cause);
}

std::string rtc::nvrtc_identity() { return nvrtc_version(); }

rtc::Compiled rtc::compile_with_nvrtc(const std::string& /*text*/, const std::vector<std::string>& /*options*/,
                                      const std::vector<std::string>& /*names*/,
                                      std::span<const EmbeddedFile> /*headers*/, bool /*precompile*/) {
  return {.log = nvrtc_version()};
}

rtc::Compiled rtc::link_ptx(const std::string& /*text*/, int /*capability*/) { return {.log = nvrtc_version()}; }

}  // namespace tt
