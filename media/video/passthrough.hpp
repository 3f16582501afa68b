#pragma once

#include <set>
#include <vector>

#include "media/metadata/metadata.hpp"
#include "media/video/demuxer.hpp"
#include "media/video/track.hpp"

namespace tt::video {

/// Carries everything but the video from a source into an output file that starts where the source does: audio,
/// subtitles and their fonts, chapters, and tags.
class Passthrough {
 public:
  /// `output` must have its video stream, and no header written yet. Anything that it cannot hold, or that `policy`
  /// excludes, is reported in `warnings`.
  Passthrough(Input source, AVFormatContext& output, MetadataPolicy policy, std::vector<std::string>& warnings);

  /// How many seconds into the file the video starts.
  double video_start() const { return video_start_; }

  /// These two return an FFmpeg error code if writing fails. Corrupt data in the source only ends the tracks early.
  int copy_until(double time);
  int finish();

 private:
  struct Target {
    std::unique_ptr<Track> track;
    std::int64_t last_stamp = AV_NOPTS_VALUE;
  };

  void add_stream(const AVStream& from);
  void copy_chapters();
  void copy_tags(const AVDictionary* from, AVDictionary** to);

  Demuxer source_;
  std::int64_t start_ = source_.file().start_time == AV_NOPTS_VALUE ? 0 : source_.file().start_time;
  double video_start_ = 0;
  AVFormatContext& output_;
  MetadataPolicy policy_;
  std::set<Private> withheld_;
  std::vector<Target> targets_;  ///< One for each of the source's streams.
  bool has_tracks_ = false;
  Packet packet_{av_packet_alloc()};
  bool holding_ = false;
};

}  // namespace tt::video
