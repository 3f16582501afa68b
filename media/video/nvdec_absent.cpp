// Takes the place of nvdec.cpp in a build without CUDA.
#include "media/video/nvdec.hpp"

namespace tt::video {

std::unique_ptr<Nvdec> Nvdec::for_stream(const AVCodecParameters& /*parameters*/) { return nullptr; }

}  // namespace tt::video
