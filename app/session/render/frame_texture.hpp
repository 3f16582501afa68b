#pragma once

#include <memory>

#include "interop/gl_image.hpp"

namespace tt {

/// A picture that can be drawn.
struct Shown {
  const GlTexture* texture = nullptr;
  ImageDesc desc;
  int step = 1;                  ///< The texture has every `step`th pixel.
  const Frame* whole = nullptr;  ///< All of them, where that is more than 1.

  bool operator==(const Shown&) const = default;
};

inline Shown shown(const GlTexture& texture) { return {&texture, texture.desc()}; }

/// It waits for GL.
inline Frame frame_of(const Shown& image) { return image.whole != nullptr ? *image.whole : to_frame(*image.texture); }

/// A frame in a texture. One in host memory is reduced if GL cannot hold it whole, and one on the GPU is awaited.
class FrameTexture {
 public:
  Shown upload(const Frame& frame);

  /// With undefined pixels, for a kernel to write.
  Shown reserve(const ImageDesc& desc) { return shown(fit(texture_, desc)); }

  GlTexture& texture() { return *texture_; }

 private:
  std::unique_ptr<PixelBuffer> staging_;
  std::unique_ptr<GlTexture> texture_;
  Frame unreduced_;
};

}  // namespace tt
