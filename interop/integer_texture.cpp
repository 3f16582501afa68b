#include "interop/integer_texture.hpp"

namespace tt {

IntegerTexture::IntegerTexture(const Frame& frame) {
  glGenTextures(1, texture_.out());
  const ScopedState bound(glBindTexture, GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, texture_.get());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16UI, frame.desc.width, frame.desc.height, 0, GL_RGBA_INTEGER,
               GL_UNSIGNED_SHORT, frame.view().data);
  check_gl("make an RGBA16UI texture");
}

void IntegerTexture::copy_to(const PixelBuffer& buffer) const {
  const ScopedState bound(glBindTexture, GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, texture_.get());
  const ScopedState target(glBindBuffer, GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, buffer.name());
  const ScopedState row_length(glPixelStorei, GL_PACK_ROW_LENGTH, GL_PACK_ROW_LENGTH,
                               static_cast<GLint>(buffer.pitch() / buffer.desc().format.pixel_size()));
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, nullptr);
  check_gl("read an RGBA16UI texture");
}

}  // namespace tt
