#include <algorithm>
#include <cmath>

#include "media/video/decoder.hpp"
#include "media/video/module.hpp"

namespace tt::video {
namespace {

/// It decodes one frame ahead, as only the next frame's time says for sure how long a frame lasts.
class VideoFile final : public FrameStream {
 public:
  VideoFile(Path path, Decoding decoding, std::optional<YuvMatrix> matrix)
      : path_(std::move(path)), decoding_(decoding), matrix_(matrix) {
    rewind();
    if (decoder_->tried_gpu() && (!now_.picture || now_.picture->format != AV_PIX_FMT_CUDA)) {
      decoding_ = Decoding::software;  // Which has more threads, and other decoders.
      rewind();
    }
    motion = decoder_->motion();
    if (!now_.picture) throw Error("cannot read {}: it has no frame that can be decoded", path_.string());
    if (const AVFrameSideData* const icc = av_frame_get_side_data(now_.picture.get(), AV_FRAME_DATA_ICC_PROFILE))
      profile.assign(icc->data, icc->data + icc->size);
  }

  void seek(double time, const std::stop_token& stop) override {
    time = std::max(time, 0.0) + same_time;
    const bool just_ahead = now_.picture && time >= now_.time && time < now_.time + 1;
    // An index may point past the frame, so the jump goes further back until it lands before it.
    for (double back = 0; !just_ahead; back = 4 * back + 1) {
      if (time - back <= same_time || !decoder_->jump(time - back)) {
        rewind();
        break;
      }
      start();
      if (now_.picture && now_.time <= time) break;
    }
    while (after_.picture && after_.time <= time && !stop.stop_requested()) advance();
  }

 private:
  std::optional<TimedFrame> read(const std::stop_token& /*stop*/) override {
    if (read_error.empty()) read_error = decoder_->read_error();
    if (!now_.picture) return std::nullopt;
    TimedFrame timed{decoder_->to_frame(*now_.picture), now_.time,
                     after_.picture ? after_.time - now_.time : now_.duration};
    if (!read_error.empty() && expected_time_)
      timed.missing = std::max(std::llround((now_.time - *expected_time_) * motion.rate), 0LL);
    expected_time_ = now_.time + now_.duration;
    // A header's length may be that of the audio, or of a part.
    const double end = timed.time + timed.duration;
    if (!after_.picture || (motion.duration > 0 && end > motion.duration)) motion.duration = end;
    advance();
    return timed;
  }

  void rewind() {
    decoder_ = std::make_unique<Decoder>(open_input(url_of(path_), nullptr, path_.string()), path_.string(), decoding_,
                                         matrix_);
    start();
  }

  void start() {
    now_ = {};
    after_ = {};
    after_ = decoder_->decode();
    advance();
  }

  void advance() {
    now_ = std::exchange(after_, decoder_->decode());
    after_.time = std::max(after_.time, now_.time + 100 * same_time);
  }

  Path path_;
  Decoding decoding_;
  std::optional<YuvMatrix> matrix_;
  std::unique_ptr<Decoder> decoder_;
  Decoded now_;
  Decoded after_;
  std::optional<double> expected_time_;  ///< Of the next frame, by the length of the last.
};

}  // namespace

std::unique_ptr<FrameStream> open_file(const Path& path, Decoding decoding, std::optional<YuvMatrix> matrix) {
  return std::make_unique<VideoFile>(path, decoding, matrix);
}

}  // namespace tt::video
