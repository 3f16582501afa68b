#pragma once

#include <memory>

#include "interop/gl_image.hpp"

namespace tt {

/// A picture that can be drawn.
struct Shown {
  const GlTexture* texture = nullptr;
  ImageDesc desc;
  int step = 1;  ///< The texture has every `step`th pixel.

  bool operator==(const Shown&) const = default;
};

inline Shown shown(const GlTexture& texture) { return {&texture, texture.desc()}; }

/// A frame of host memory in a texture, reduced if GL cannot hold it whole.
class FrameTexture {
 public:
  Shown upload(const Frame& frame);

  GlTexture& texture() { return *texture_; }

  /// The last frame, if it had to be reduced.
  const Frame& unreduced() const { return unreduced_; }

 private:
  std::unique_ptr<PixelBuffer> staging_;
  std::unique_ptr<GlTexture> texture_;
  Frame unreduced_;
};

}  // namespace tt
