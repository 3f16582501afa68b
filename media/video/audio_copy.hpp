#pragma once

#include <vector>

#include "media/video/demuxer.hpp"

namespace tt::video {

/// Copies the packets of a source's audio streams into a file that is being written, which starts where the source
/// does.
class AudioCopy {
 public:
  /// Adds the streams to `output`, whose header is yet to be written. One that it cannot hold is named in `losses`.
  AudioCopy(Input source, AVFormatContext& output, std::vector<std::string>& losses);

  /// How many seconds into the file the video starts.
  double video_start() const { return video_start_; }

  /// Gives an error code if writing fails. Damage in the source only ends the audio.
  int copy_until(double time);

 private:
  struct Target {
    AVStream* stream = nullptr;
    std::int64_t last_stamp = AV_NOPTS_VALUE;
  };

  Demuxer source_;
  std::int64_t start_ = source_.file().start_time == AV_NOPTS_VALUE ? 0 : source_.file().start_time;
  double video_start_ = 0;
  AVFormatContext& output_;
  std::vector<Target> targets_;  ///< For each of the source's streams.
  Packet packet_{av_packet_alloc()};
  bool holding_ = false;
};

}  // namespace tt::video
