#include "media/video/demuxer.hpp"

#include <cmath>

namespace tt::video {
namespace {

/// A longer gap between two packets is a joint, not a pause.
constexpr double longest_pause = 10;

/// Audio may overlap at a joint by this many seconds, as a file's streams do not end together.
constexpr double most_overlap = 0.5;

}  // namespace

int Demuxer::read(AVPacket& packet) {
  av_packet_unref(&packet);
  const int code = av_read_frame(input_.get(), &packet);
  ended_ = code < 0;
  if (ended_) return code;
  if (since_corrupt_ > 0 || (packet.flags & AV_PKT_FLAG_CORRUPT) != 0) ++since_corrupt_;
  if ((input_->iformat->flags & AVFMT_TS_DISCONT) != 0 && packet.dts != AV_NOPTS_VALUE) fix_timestamps(packet);
  return code;
}

void Demuxer::fix_timestamps(AVPacket& packet) {
  const AVStream& stream = *input_->streams[packet.stream_index];
  const AVMediaType type = stream.codecpar->codec_type;
  const double tick = av_q2d(stream.time_base);
  tracks_.resize(input_->nb_streams);
  Track& track = tracks_[packet.stream_index];
  if (track.last != AV_NOPTS_VALUE && (type == AVMEDIA_TYPE_VIDEO || type == AVMEDIA_TYPE_AUDIO)) {
    const double gap = (static_cast<double>(packet.dts) - static_cast<double>(track.last)) * tick + shift_;
    if (gap > longest_pause || gap < (type == AVMEDIA_TYPE_VIDEO ? -tick : -most_overlap)) {
      shift_ += static_cast<double>(track.step) * tick - gap;
      if (!lost_data()) since_corrupt_ = 0;
    }
  }
  const std::int64_t shift = std::llround(shift_ / tick);
  packet.dts += shift;
  if (packet.pts != AV_NOPTS_VALUE) packet.pts += shift;
  track = {packet.dts, packet.duration > 0 ? packet.duration : track.step};
}

bool Demuxer::jump(const AVStream& stream, std::int64_t stamp) {
  if (shift_ != 0 || av_seek_frame(input_.get(), stream.index, stamp, AVSEEK_FLAG_BACKWARD) < 0) return false;
  tracks_.clear();
  since_corrupt_ = 0;
  return true;
}

}  // namespace tt::video
