#pragma once

#include <vector>

#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Reads a file's packets. Where transport streams have been joined, their timestamps jump, and are made to go on.
class Demuxer {
 public:
  explicit Demuxer(Input input) : input_(std::move(input)) {}

  AVFormatContext& file() const { return *input_; }

  /// As `av_read_frame`.
  int read(AVPacket& packet);

  /// Goes to a key frame at or before `stamp`, if it can.
  bool jump(const AVStream& stream, std::int64_t stamp);

  /// Whether a packet has come incomplete. The last one before a joint only seems to.
  bool lost_data() const { return since_corrupt_ > packets_around_a_joint || (since_corrupt_ > 0 && ended_); }

 private:
  static constexpr int packets_around_a_joint = 32;

  struct Track {
    std::int64_t last = AV_NOPTS_VALUE;
    std::int64_t step = 1;
  };
  void mend_time(AVPacket& packet);

  Input input_;
  std::vector<Track> tracks_;
  double shift_ = 0;
  long long since_corrupt_ = 0;  ///< Packets from the first corrupt one.
  bool ended_ = false;
};

}  // namespace tt::video
