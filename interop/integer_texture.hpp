#pragma once

#include "interop/gl_image.hpp"

namespace tt {

/// An RGBA16UI texture, as other programs have them. Ours are all normalised, so only the self-test needs one.
class IntegerTexture {
 public:
  /// `frame` is of rgba16, with no padding. GL's pixel store must be as in a new context.
  explicit IntegerTexture(const Frame& frame);

  /// Queues a copy into a buffer of the same size and format.
  void copy_to(const PixelBuffer& buffer) const;

 private:
  Handle<GLuint, delete_texture> texture_;
};

}  // namespace tt
