#pragma once

#include "core/pixels/frame.hpp"
#include "media/video/ffmpeg.hpp"

namespace tt::video {

/// Hardware video decoding with NVDEC.
class Nvdec {
 public:
  /// Returns null if this build, FFmpeg or the machine cannot use NVDEC for the stream.
  static std::unique_ptr<Nvdec> for_stream(const AVCodecParameters& parameters);
  virtual ~Nvdec() = default;

  /// Returns a codec context that is not open yet. If the GPU then rejects a size or a profile, it falls back to
  /// software decoding.
  virtual Codec make_decoder() const = 0;

  /// Copies a frame out of the decoder's small pool of surfaces, so that it can be held indefinitely. The copy stays in
  /// device memory, in YUV.
  virtual Frame keep(const AVFrame& picture, std::optional<YuvMatrix> matrix) = 0;
};

}  // namespace tt::video
