#pragma once

extern "C" {
#include <libavutil/mastering_display_metadata.h>
}

#include <optional>

#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// The static metadata of HDR10.
struct HdrMetadata {
  std::optional<AVMasteringDisplayMetadata> display;
  std::optional<AVContentLightMetadata> light;

  /// From the container, or else from a decoded `picture`, which may be null.
  static HdrMetadata of(const AVStream& stream, const AVFrame* picture);

  /// 0 if it is not known.
  int peak_nits() const;

  /// For the video's own stream, as x264 takes it.
  std::string x264_parameters() const;
  void add_to(AVStream& stream) const;
};

}  // namespace tt::video
