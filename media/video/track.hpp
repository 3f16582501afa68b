#pragma once

#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Carries an audio or subtitle stream into another file. It is copied if the container supports its codec, and
/// otherwise transcoded to one that the container supports.
class Track {
 public:
  /// Adds a stream to `output`, whose header must not be written yet. Throws an `Error` if the container cannot hold
  /// this kind of stream.
  static std::unique_ptr<Track> make(const AVStream& from, AVFormatContext& output);
  virtual ~Track() = default;

  /// These two return an FFmpeg error code if writing fails. A packet that cannot be decoded is dropped.
  virtual int write(AVPacket& packet) = 0;
  virtual int finish() { return 0; }

 protected:
  Track(const AVStream& from, AVFormatContext& output, const AVCodecParameters& codec);

  /// Writes a packet whose timestamps are in the time base `tick`.
  int put(AVPacket& packet, AVRational tick);

  const AVStream& from_;

 private:
  AVFormatContext& output_;
  AVStream& to_;
};

}  // namespace tt::video
