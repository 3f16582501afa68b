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

/// Changes the size and format of pictures, by the matrix and range that the one in YUV is tagged with.
class Converter {
 public:
  /// Gives `to` its pixels.
  void convert(const AVFrame& from, AVFrame& to);

 private:
  Handle<SwsContext*, sws_freeContext> context_;
  std::array<int, 10> made_for_{};
};

}  // namespace tt::video
