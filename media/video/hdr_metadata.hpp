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

  /// Reads the metadata from the container, or else from the decoded frame `picture`, which may be null.
  static HdrMetadata of(const AVStream& stream, const AVFrame* picture);

  /// Returns the peak luminance, or 0 if it is not known.
  int peak_nits() const;

  /// Formats the metadata as x264 parameters, which embed it in the video bitstream.
  std::string x264_parameters() const;
  void add_to(AVStream& stream) const;
};

}  // namespace tt::video
