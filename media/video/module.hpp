// The functions of `VideoModule`.
#pragma once

#include "media/video.hpp"

namespace tt::video {

std::unique_ptr<FrameStream> open_file(const Path& path, Decoding decoding, std::optional<YuvMatrix> matrix);
std::unique_ptr<FrameStream> open_device(const std::string& format, const std::string& device,
                                         const std::string& input_format, std::optional<YuvMatrix> matrix);
std::unique_ptr<VideoWriter> open_writer(const VideoSettings& settings);

}  // namespace tt::video
