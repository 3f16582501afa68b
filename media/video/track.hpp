#pragma once

#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Takes a stream of sound or subtitles into another file: as it is if that can hold it, and otherwise in its own
/// codec.
class Track {
 public:
  /// Adds a stream to `output`, whose header is yet to be written. Throws an `Error` if it can hold nothing of the
  /// kind.
  static std::unique_ptr<Track> make(const AVStream& from, AVFormatContext& output);
  virtual ~Track() = default;

  /// Both give an error code if writing fails. A packet that cannot be decoded is left out.
  virtual int write(AVPacket& packet) = 0;
  virtual int finish() { return 0; }

 protected:
  Track(const AVStream& from, AVFormatContext& output, const AVCodecParameters& codec);

  /// Its times count in `tick`s.
  int put(AVPacket& packet, AVRational tick);

  const AVStream& from_;

 private:
  AVFormatContext& output_;
  AVStream& to_;
};

}  // namespace tt::video
