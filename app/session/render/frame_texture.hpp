#pragma once

#include <memory>

#include "interop/gl_image.hpp"

namespace tt {

/// A picture that can be drawn.
struct Shown {
  const GlTexture* texture = nullptr;
  ImageDesc desc;
  int step = 1;                  ///< The texture has every `step`th pixel.
  const Frame* whole = nullptr;  ///< The full-resolution frame, if `step` is greater than 1.

  bool operator==(const Shown&) const = default;
};

inline Shown shown(const GlTexture& texture) { return {&texture, texture.desc()}; }

/// Returns the full-resolution image in host memory. Reading it back from the texture blocks on GL.
inline Frame frame_of(const Shown& image) { return image.whole != nullptr ? *image.whole : to_frame(*image.texture); }

/// A texture that holds a frame. A host frame that is too large for GL is subsampled. For a frame in device memory, the
/// texture waits to be filled by `MappedWork`.
class FrameTexture {
 public:
  Shown upload(const Frame& frame);

  /// Allocates the texture with undefined contents, for a kernel to write.
  Shown reserve(const ImageDesc& desc) { return shown(fit(texture_, desc)); }

  GlTexture& texture() { return *texture_; }

 private:
  std::unique_ptr<PixelBuffer> staging_;
  std::unique_ptr<GlTexture> texture_;
  Frame unreduced_;
};

}  // namespace tt
