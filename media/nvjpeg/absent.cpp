// Takes the place of encoder.cpp in a build without nvJPEG.
#include "media/nvjpeg/encoder.hpp"

namespace tt {

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the real one has state.
std::shared_ptr<GpuJpeg> GpuJpegPool::acquire(const ImageDesc& /*desc*/) { return nullptr; }

}  // namespace tt
