#pragma once

#include "media/stream.hpp"
#include "media/video/converter.hpp"
#include "media/video/demuxer.hpp"
#include "media/video/nvdec.hpp"

namespace tt::video {

/// A decoded frame, still in the codec's pixel format.
struct Decoded {
  AvFrame picture;  ///< Null at the end of the stream.
  double time = 0;
  double duration = 0;  ///< The duration that the file states.
};

/// Decodes the main video stream of a file or a device, and continues past corrupt data.
class Decoder {
 public:
  /// `name` identifies the input in messages.
  Decoder(Input input, std::string name, Decoding decoding = Decoding::software, std::optional<YuvMatrix> matrix = {});

  bool tried_gpu() const { return nvdec_ != nullptr; }

  Motion motion() const;
  Decoded decode(const std::stop_token& stop = {});

  /// Seeks to a key frame at or before `time`, if the file has timestamps and is seekable.
  bool jump(double time);

  /// Converts a decoded frame to an upright `Frame`, in RGB or greyscale unless it is in device memory. It may run
  /// while another thread is decoding.
  Frame to_frame(const AVFrame& picture);

  /// The position and the cause of the first read error.
  const std::string& read_error() const { return read_error_; }

 private:
  void feed();
  Frame in_rgb(const AVFrame& picture);
  Colour colour_in(const AVFrame& picture);
  void check_end();
  void note(std::string_view cause);
  double seconds(std::int64_t ticks) const { return static_cast<double>(ticks) * av_q2d(stream_->time_base); }

  Demuxer demuxer_;
  AVFormatContext* input_ = &demuxer_.file();
  std::string name_;
  std::optional<YuvMatrix> matrix_;
  AVStream* stream_ = video_of(*input_);
  std::unique_ptr<Nvdec> nvdec_;
  Codec codec_;
  Packet packet_{av_packet_alloc()};
  Converter converter_;
  double next_time_ = 0;   ///< The time to assign to a frame that has no timestamp.
  double read_until_ = 0;  ///< The end time of the latest packet of any stream, on the file's own clock.
  int peak_nits_ = 0;      ///< Kept between frames, as it may be stated only on key frames.
  bool drained_ = false;
  std::string read_error_;
};

}  // namespace tt::video
