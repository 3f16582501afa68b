#include "interop/adopted.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "interop/egl.hpp"
#include "interop/mapping.hpp"

namespace tt {
namespace {

auto bind_for_reading(GLuint name) {
  return ScopedState(glBindFramebuffer, GL_READ_FRAMEBUFFER, GL_READ_FRAMEBUFFER_BINDING, name);
}
auto bind_for_drawing(GLuint name) {
  return ScopedState(glBindFramebuffer, GL_DRAW_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER_BINDING, name);
}
auto bind_buffer(GLuint name) { return ScopedState(glBindBuffer, GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER, name); }

/// `ask` gives the width, the height and the internal format that `names` name.
ImageDesc desc_of(const std::string& what, const std::function<void(GLenum, GLint*)>& ask,
                  std::array<GLenum, 3> names) {
  std::array<GLint, 3> answers{};
  for (std::size_t i = 0; i < names.size(); ++i) ask(names.at(i), &answers.at(i));
  if (glGetError() != GL_NO_ERROR || answers[0] == 0) throw UsageError("{} has no 2D image of single samples", what);
  const auto* const row =
      std::ranges::find(format_table, static_cast<unsigned>(answers[2]), &FormatRow::gl_internal_format);
  if (row == format_table.end())
    throw UsageError("{} has the format {:#x}; make it GL_R, GL_RG or GL_RGBA with 8, 16, 16F or 32F", what,
                     answers[2]);
  return {answers[0], answers[1], row->format};
}

}  // namespace

// With GLVND, EGL's functions serve a GLX context too.
void load_callers_gl() {
  const auto address_of = TT_LATE(egl, eglGetProcAddress);
  const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(address_of("glGetString"));
  if (get_string == nullptr || get_string(GL_VERSION) == nullptr)
    throw UsageError("no OpenGL context is current on this thread");
  load_gl(address_of);
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    throw UsageError("OpenGL has error {:#x} on record, from before this call", error);
}

Adopted Adopted::texture(GLuint name) {
  if (glIsTexture(name) == GL_FALSE) throw UsageError("{} is not a texture of the current context", name);
  const ScopedState bound(glBindTexture, GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, name);
  const auto ask = [](GLenum what, GLint* answer) { glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, what, answer); };
  Adopted adopted;
  adopted.texture_ = std::make_unique<GlTexture>(
      desc_of(fmt::format("texture {}", name), ask, {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_INTERNAL_FORMAT}),
      name);
  return adopted;
}

Adopted Adopted::attachment(GLuint framebuffer, GLenum attachment) {
  if (glIsFramebuffer(framebuffer) == GL_FALSE)
    throw UsageError("{} is not a framebuffer object of the current context; a window's own cannot be adopted",
                     framebuffer);
  const auto bound = bind_for_reading(framebuffer);
  const auto ask = [&](GLenum what) {
    GLint answer = 0;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, what, &answer);
    return glGetError() == GL_NO_ERROR ? answer : 0;
  };
  const GLint type = ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
  if (type == GL_NONE) throw UsageError("framebuffer {} has nothing at attachment {:#x}", framebuffer, attachment);
  const GLuint name = ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
  if (type == GL_RENDERBUFFER) return renderbuffer(name);
  if (ask(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) != 0) throw UsageError("only a texture's level 0 can be adopted");
  return texture(name);
}

Adopted Adopted::renderbuffer(GLuint name) {
  const ScopedState bound(glBindRenderbuffer, GL_RENDERBUFFER, GL_RENDERBUFFER_BINDING, name);
  const auto ask = [](GLenum what, GLint* answer) { glGetRenderbufferParameteriv(GL_RENDERBUFFER, what, answer); };
  GLint samples = 0;
  ask(GL_RENDERBUFFER_SAMPLES, &samples);
  if (samples > 0) throw UsageError("renderbuffer {} is multisampled; resolve it first", name);
  Adopted adopted;
  adopted.texture_ = std::make_unique<GlTexture>(
      desc_of(fmt::format("renderbuffer {}", name), ask,
              {GL_RENDERBUFFER_WIDTH, GL_RENDERBUFFER_HEIGHT, GL_RENDERBUFFER_INTERNAL_FORMAT}));
  for (auto& framebuffer : adopted.framebuffers_) glGenFramebuffers(1, framebuffer.out());
  const auto theirs = bind_for_reading(adopted.framebuffers_[0].get());
  const auto ours = bind_for_drawing(adopted.framebuffers_[1].get());
  glFramebufferRenderbuffer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
  glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, adopted.texture_->name(), 0);
  return adopted;
}

Adopted Adopted::buffer(GLuint name, const RawLayout& layout) {
  if (glIsBuffer(name) == GL_FALSE) throw UsageError("{} is not a buffer of the current context", name);
  const auto bound = bind_buffer(name);
  GLint64 size = 0;
  glGetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
  if (const long long needed = layout.offset + layout.frame_size(); needed > size)
    throw UsageError("{} needs {} bytes, and buffer {} has {}", layout.text(), needed, name, size);
  Adopted adopted;
  adopted.buffer_ = std::make_unique<PixelBuffer>(ImageDesc{layout.size.width, layout.size.height}, name);
  adopted.layout_ = layout;
  return adopted;
}

void Adopted::change_on_gpu(StreamHandle stream, const std::function<void(const Frame&)>& on_frame,
                            const std::function<void(const ImageView&)>& on_surface) {
  if (const std::optional<RawLayout> layout = layout_) {
    const Mapping mapping(std::array<GlImage*, 1>{buffer_.get()}, stream);
    Frame frame = layout->frame(mapping.memory(*buffer_) + layout->offset);
    frame.on_device = true;
    on_frame(frame);
    return;
  }
  blit(0, 1);
  on_surface(Mapping(std::array<GlImage*, 1>{texture_.get()}, stream).view(*texture_));
  blit(1, 0);
}

void Adopted::change_on_host(const std::function<void(const Frame&)>& on_frame) {
  if (layout_) {
    change_buffer_on_host(*layout_, on_frame);
    return;
  }
  blit(0, 1);
  fit(buffer_, texture_->desc()).copy_from(*texture_);
  const Frame frame = buffer_->read();
  on_frame(frame);
  buffer_->write(frame);
  texture_->copy_from(*buffer_);
  blit(1, 0);
}

void Adopted::change_buffer_on_host(const RawLayout& layout, const std::function<void(const Frame&)>& on_frame) const {
  const auto bound = bind_buffer(buffer_->name());
  void* const data =
      glMapBufferRange(GL_COPY_READ_BUFFER, layout.offset, layout.frame_size(), GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
  if (data == nullptr) check_gl("map the buffer");
  const std::shared_ptr<void> mapped(data, [](void* /*data*/) { glUnmapBuffer(GL_COPY_READ_BUFFER); });
  on_frame(layout.frame(static_cast<unsigned char*>(data)));
}

void Adopted::blit(int from, int to) const {
  if (!framebuffers_[0]) return;
  const auto read = bind_for_reading(framebuffers_.at(from).get());
  const auto drawn = bind_for_drawing(framebuffers_.at(to).get());
  const auto enable = [](GLenum what, bool on) { on ? glEnable(what) : glDisable(what); };
  const ScopedState whole(enable, GL_SCISSOR_TEST, GL_SCISSOR_TEST, false);
  const ImageDesc& desc = texture_->desc();
  glBlitFramebuffer(0, 0, desc.width, desc.height, 0, 0, desc.width, desc.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace tt
