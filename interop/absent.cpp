// Takes the place of mapping.cpp in a build without CUDA.
#include "core/error.hpp"
#include "interop/mapping.hpp"

namespace tt {

Mapping::Mapping(std::span<GlImage* const> /*images*/, StreamHandle stream) : stream_(stream) {
  throw Error("{}", probe_cuda().obstacle.cause);
}

Mapping::~Mapping() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is not static where there is CUDA.
ImageView Mapping::view(const GlImage& /*image*/) const { throw Error("{}", probe_cuda().obstacle.cause); }

std::optional<Obstacle> probe_interop() { return probe_cuda().obstacle; }

}  // namespace tt
