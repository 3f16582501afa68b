#pragma once

#include <set>
#include <vector>

#include "media/metadata.hpp"
#include "media/video/demuxer.hpp"
#include "media/video/track.hpp"

namespace tt::video {

/// Carries all of a source but its pictures into a file that is being written, and starts where the source does: sound,
/// subtitles and their fonts, chapters, and tags.
class Passthrough {
 public:
  /// `output` has its video stream, and no header yet. What it cannot hold, or is not to, is named in `warnings`.
  Passthrough(Input source, AVFormatContext& output, MetadataPolicy policy, std::vector<std::string>& warnings);

  /// How many seconds into the file the video starts.
  double video_start() const { return video_start_; }

  /// Both give an error code if writing fails. Damage in the source only ends the tracks.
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
  std::vector<Target> targets_;  ///< For each of the source's streams.
  bool has_tracks_ = false;
  Packet packet_{av_packet_alloc()};
  bool holding_ = false;
};

}  // namespace tt::video
