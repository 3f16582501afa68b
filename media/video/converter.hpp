#pragma once

extern "C" {
#include <libswscale/swscale.h>
}

#include <array>

#include "core/handle.hpp"
#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// A picture with no pixels yet.
Picture describe_picture(int width, int height, AVPixelFormat format);

/// Changes the size and format of pictures, with swscale. Its way between YUV and RGB is too coarse, and yuv.hpp has
/// ours.
class Converter {
 public:
  /// Gives `to` its pixels.
  void convert(const AVFrame& from, AVFrame& to);

 private:
  Handle<SwsContext*, sws_freeContext> context_;
  std::array<int, 10> made_for_{};
};

}  // namespace tt::video
