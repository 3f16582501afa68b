#pragma once

#include "media/stream.hpp"
#include "media/video/converter.hpp"
#include "media/video/demuxer.hpp"
#include "media/video/nvdec.hpp"

namespace tt::video {

/// A decoded picture, still in its codec's format.
struct Decoded {
  Picture picture;  ///< Null at the end.
  double time = 0;
  double duration = 0;  ///< By the file's own word.
};

/// Decodes a file's or a device's main video stream, and goes on past damage.
class Decoder {
 public:
  /// `name` is for messages.
  Decoder(Input input, std::string name, Decoding decoding = Decoding::software, std::optional<YuvMatrix> matrix = {});

  bool tried_gpu() const { return nvdec_ != nullptr; }

  Motion motion() const;
  Decoded decode(const std::stop_token& stop = {});

  /// Goes to a key frame at or before `time`, if the file has timestamps and can.
  bool jump(double time);

  /// Upright and, unless it lies on the GPU, in RGB or grey. Another thread may be decoding meanwhile.
  Frame to_frame(const AVFrame& picture);

  /// Where the first damage was met, and what it was.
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
  double next_time_ = 0;   ///< For a frame that has no timestamp.
  double read_until_ = 0;  ///< The end of the latest packet of any stream, on the file's own clock.
  int peak_nits_ = 0;      ///< Only key frames may state it.
  bool drained_ = false;
  std::string read_error_;
};

}  // namespace tt::video
