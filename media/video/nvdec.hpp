#pragma once

#include "core/frame.hpp"
#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Decoding on the GPU's own video engine.
class Nvdec {
 public:
  /// Null if this build, FFmpeg or the machine cannot use it for the stream.
  static std::unique_ptr<Nvdec> for_stream(const AVCodecParameters& parameters);
  virtual ~Nvdec() = default;

  /// Not yet open. Where the GPU then refuses a size or a profile, its pictures come from software.
  virtual Codec make_decoder() const = 0;

  /// Copies a picture out of the decoder's few surfaces, so that the frame can be held for any time. It stays on the
  /// GPU, in YUV.
  virtual Frame keep(const AVFrame& picture, std::optional<YuvMatrix> matrix) = 0;
};

}  // namespace tt::video
