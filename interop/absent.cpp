// Takes the place of mapping.cpp in a build without CUDA.
#include "core/error.hpp"
#include "interop/mapping.hpp"

namespace tt {

Mapping::Mapping(std::span<GlImage* const> /*images*/, StreamHandle stream) : stream_(stream) {
  throw Error("{}", probe_cuda().setup_error.cause);
}

Mapping::~Mapping() = default;

// NOLINTBEGIN(readability-convert-member-functions-to-static): they are not static where there is CUDA.
ImageView Mapping::view(const GlImage& /*image*/) const { throw Error("{}", probe_cuda().setup_error.cause); }

unsigned char* Mapping::memory(const PixelBuffer& /*buffer*/) const {
  throw Error("{}", probe_cuda().setup_error.cause);
}
// NOLINTEND(readability-convert-member-functions-to-static)

std::optional<SetupError> probe_interop() { return probe_cuda().setup_error; }

}  // namespace tt
