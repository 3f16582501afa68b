#pragma once

#include <chrono>

#include "app/session/session.hpp"
#include "tests/support/frames.hpp"

namespace tt::test {

/// Hosts a session on the current GL context, with a texture for its window and no UI.
class HeadlessHost : public Host {
 public:
  HeadlessHost(const Document& document, Size size, Mode mode)
      : viewport{size, {.size = size}},
        window_({size.width, size.height, {Sample::u8, 3}}),
        session(*this, {mode}, {document}, [mode] { return mode == Mode::cpu ? CudaStatus{} : probe_cuda(); }) {
    glGenFramebuffers(1, framebuffer_.out());
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, window_.name(), 0);
  }

  double now() const override {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  }
  void notify(const std::string& text, Tone tone) override { (tone == Tone::news ? news : errors) += text + '\n'; }

  /// `over` draws on top of the panes.
  void frame(const std::function<void()>& over = [] {}) {
    session.tick(viewport);
    session.draw(framebuffer_.get());
    over();
    session.finish_frame();
  }

  /// Reads back what the last frame drew. It waits for GL.
  Frame screen() const { return unpacked(to_frame(window_).flipped_y()); }

  Viewport viewport;
  std::string news;
  std::string errors;

 private:
  GlTexture window_;
  Handle<GLuint, delete_framebuffer> framebuffer_;

 public:
  Session session;  // The last member, because its constructor already calls the host.
};

}  // namespace tt::test
