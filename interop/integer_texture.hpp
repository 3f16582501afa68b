#pragma once

#include "interop/gl_image.hpp"

namespace tt {

/// An RGBA16UI texture, as other programs use. texeltap's own integer textures are normalised, so only the self-test
/// needs this.
class IntegerTexture {
 public:
  /// `frame` must be rgba16 with no row padding. The `glPixelStore` state must have its default values.
  explicit IntegerTexture(const Frame& frame);

  /// Queues a copy into a buffer of the same size and format.
  void copy_to(const PixelBuffer& buffer) const;

 private:
  Handle<GLuint, delete_texture> texture_;
};

}  // namespace tt
