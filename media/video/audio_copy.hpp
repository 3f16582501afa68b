#pragma once

#include <vector>

#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Copies the packets of a source's audio streams into a file that is being written, with its first frame at time 0.
class AudioCopy {
 public:
  /// Adds the streams to `output`, whose header is yet to be written. One that it cannot hold is named in `losses`.
  AudioCopy(Input source, AVFormatContext& output, std::vector<std::string>& losses);

  /// Gives an error code if writing fails. Damage in the source only ends the audio.
  int copy_until(double time);

 private:
  Input source_;
  AVFormatContext& output_;
  std::vector<AVStream*> targets_;  ///< For each of the source's streams, or null.
  Packet packet_{av_packet_alloc()};
  bool holding_ = false;
};

}  // namespace tt::video
