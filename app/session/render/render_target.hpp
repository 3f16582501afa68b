#pragma once

#include "core/pixels/format_table.hpp"
#include "interop/gl_image.hpp"

namespace tt {

/// An offscreen framebuffer that replaces a window. The constructor binds and clears it.
class RenderTarget {
 public:
  explicit RenderTarget(Size size) : texture_({size.width, size.height, {Sample::u8, 3}}) {
    glGenFramebuffers(1, framebuffer_.out());
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture_.name(), 0);
    glClear(GL_COLOR_BUFFER_BIT);
  }

  GLuint name() const { return framebuffer_.get(); }
  Size size() const { return {texture_.desc().width, texture_.desc().height}; }

 private:
  GlTexture texture_;
  Handle<GLuint, delete_framebuffer> framebuffer_;
};

}  // namespace tt
