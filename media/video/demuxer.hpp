#pragma once

#include <vector>

#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Reads a file's packets. It removes the timestamp discontinuities where transport streams have been concatenated.
class Demuxer {
 public:
  explicit Demuxer(Input input) : input_(std::move(input)) {}

  AVFormatContext& file() const { return *input_; }

  /// Reads the next packet, and returns the same codes as `av_read_frame`.
  int read(AVPacket& packet);

  /// Seeks to a key frame at or before the timestamp `stamp`, if possible.
  bool jump(const AVStream& stream, std::int64_t stamp);

  /// Whether a packet was incomplete. The last packet before a concatenation point only appears to be, and does not
  /// count.
  bool lost_data() const { return since_corrupt_ > packets_around_a_joint || (since_corrupt_ > 0 && ended_); }

 private:
  static constexpr int packets_around_a_joint = 32;

  struct Track {
    std::int64_t last = AV_NOPTS_VALUE;
    std::int64_t step = 1;
  };
  void fix_timestamps(AVPacket& packet);

  Input input_;
  std::vector<Track> tracks_;
  double shift_ = 0;
  long long since_corrupt_ = 0;  ///< The number of packets since the first corrupt one.
  bool ended_ = false;
};

}  // namespace tt::video
