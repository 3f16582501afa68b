// Takes the place of the other files here in a build without nvJPEG.
#include "media/nvjpeg/decoder.hpp"
#include "media/nvjpeg/encoder.hpp"

namespace tt {

// NOLINTBEGIN(readability-convert-member-functions-to-static): the real ones have state.
std::shared_ptr<GpuJpeg> GpuJpegEncoders::acquire(const ImageDesc& /*desc*/) { return nullptr; }

bool GpuJpegDecoder::accepts(const ImageDesc& /*desc*/) { return false; }

std::optional<Frame> GpuJpegDecoder::decode(std::string_view /*file*/, const ImageDesc& /*desc*/) { return {}; }
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace tt
