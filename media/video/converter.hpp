#pragma once

extern "C" {
#include <libswscale/swscale.h>
}

#include <array>

#include "core/handle.hpp"
#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Returns an `AVFrame` with this size and format, and no pixel buffers yet.
AvFrame describe_picture(int width, int height, AVPixelFormat format);

/// Converts the size and pixel format of frames with swscale. swscale's conversion between YUV and RGB is too
/// imprecise, so yuv.hpp provides that.
class Converter {
 public:
  /// Converts `from` to the size and format of `to`, and gives `to` its pixel buffers.
  void convert(const AVFrame& from, AVFrame& to);

 private:
  Handle<SwsContext*, sws_freeContext> context_;
  std::array<int, 10> made_for_{};
};

}  // namespace tt::video
