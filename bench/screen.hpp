#pragma once

#include "core/pixels/format_table.hpp"
#include "interop/gl_image.hpp"

namespace tt::bench {

/// An offscreen substitute for a window, whose buffer swap would measure the X server instead of texeltap.
class Screen {
 public:
  static constexpr Size size{1920, 1080};

  Screen() {
    glGenFramebuffers(2, framebuffers_.data());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[1]);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target_.name(), 0);
  }
  ~Screen() { glDeleteFramebuffers(2, framebuffers_.data()); }

  void show(const GlTexture& texture) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[1]);
    glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.name(), 0);
    glBlitFramebuffer(0, 0, texture.desc().width, texture.desc().height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glFinish();
  }

 private:
  GlTexture target_{{size.width, size.height}};
  std::array<GLuint, 2> framebuffers_{};
};

}  // namespace tt::bench
