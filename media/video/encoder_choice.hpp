#pragma once

#include "core/pixels/frame.hpp"
#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Returns the best of FFmpeg's encoders for such frames in such a container, with its quality, size and pixel format
/// set, but not yet opened. If there is none, throws an `Error` that starts with `what`.
Codec choose_encoder(const AVOutputFormat& container, const ImageDesc& desc, const std::string& what);

bool is_x264(const AVCodecContext& encoder);

}  // namespace tt::video
