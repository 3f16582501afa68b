#include "interop/gl_image.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"

namespace tt {
namespace {

auto bind_texture(GLuint name) { return ScopedState(glBindTexture, GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, name); }

auto bind_for_unpacking(GLuint name) {
  return ScopedState(glBindBuffer, GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, name);
}

auto bind_for_packing(GLuint name) {
  return ScopedState(glBindBuffer, GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, name);
}

/// All that says how a buffer's rows lie, as a library's caller may have changed any of it.
auto set_row_length(GLenum which, const PixelBuffer& buffer) {
  const auto set = [&](GLenum for_packing, GLenum for_unpacking, GLint value) {
    const GLenum name = which == GL_PACK_ROW_LENGTH ? for_packing : for_unpacking;
    return ScopedState(glPixelStorei, name, name, value);
  };
  return std::array{set(which, which, static_cast<GLint>(buffer.pitch() / buffer.desc().format.pixel_size())),
                    set(GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_ROWS, 0), set(GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS, 0),
                    set(GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES, 0)};
}

long long size_of(const PixelBuffer& buffer) { return buffer.pitch() * buffer.desc().height; }

/// Calls `use` with a view of the buffer in host memory.
template <class Use>
void with_host_view(const PixelBuffer& buffer, GLbitfield access, Use use) {
  const auto bound = bind_for_unpacking(buffer.name());
  void* const data = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, size_of(buffer), access);
  check_gl("map a pixel buffer");
  use(ImageView{.desc = buffer.desc(), .data = static_cast<unsigned char*>(data), .pitch = buffer.pitch()});
  if (glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER) == GL_FALSE) throw Error("OpenGL lost a pixel buffer's contents");
}

}  // namespace

long long GlImage::pitch() const {
  constexpr long long alignment = 256;
  return (desc_.row_size() + alignment - 1) / alignment * alignment;
}

void GlImage::retag(const ImageDesc& desc) {
  if (!desc.stored_like(desc_)) throw Error("a {} GL object cannot hold a {} image", name_of(desc_), name_of(desc));
  desc_ = desc;
}

PixelBuffer::PixelBuffer(const ImageDesc& desc) : GlImage(desc, false) {
  glGenBuffers(1, new_buffer());
  const auto bound = bind_for_unpacking(name());
  glBufferData(GL_PIXEL_UNPACK_BUFFER, size_of(*this), nullptr, GL_DYNAMIC_COPY);
  check_gl(fmt::format("make a {} pixel buffer", name_of(desc)));
}

void PixelBuffer::write(const Frame& frame) {
  retag(frame.desc);
  awaited = frame.on_device ? frame : Frame{};
  if (frame.on_device) return;
  with_host_view(*this, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT,
                 [&](const ImageView& to) { unpack(frame, to); });
}

void PixelBuffer::copy_from(const GlTexture& texture) {
  retag(texture.desc());
  const auto bound_buffer = bind_for_packing(name());
  const auto bound_texture = bind_texture(texture.name());
  const auto row_length = set_row_length(GL_PACK_ROW_LENGTH, *this);
  const FormatRow& format = row_of(desc().format);
  glGetTexImage(GL_TEXTURE_2D, 0, format.gl_format, format.gl_type, nullptr);
  *copied_.out() = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  check_gl("read a texture");
}

void PixelBuffer::copy_from_framebuffer() {
  const auto bound = bind_for_packing(name());
  const auto row_length = set_row_length(GL_PACK_ROW_LENGTH, *this);
  const FormatRow& format = row_of(desc().format);
  glReadPixels(0, 0, desc().width, desc().height, format.gl_format, format.gl_type, nullptr);
  *copied_.out() = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  check_gl("read the framebuffer");
}

bool PixelBuffer::ready() const {
  return !copied_ || glClientWaitSync(copied_.get(), GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

Frame PixelBuffer::read() const {
  Frame frame = Frame::allocate(desc());
  with_host_view(*this, GL_MAP_READ_BIT,
                 [&](const ImageView& from) { unpack(Frame::over(from, nullptr), frame.view()); });
  return frame;
}

GlTexture::GlTexture(const ImageDesc& desc) : GlImage(desc, true) {
  const int limit = largest_texture_side();
  if (std::max(desc.width, desc.height) > limit) {
    throw Error("{} holds textures of at most {} on a side, not {}", gl_renderer(), limit, name_of(desc));
  }
  glGenTextures(1, new_texture());
  const auto bound = bind_texture(name());
  const auto no_buffer = bind_for_unpacking(0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  const FormatRow& format = row_of(desc.format);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.gl_internal_format), desc.width, desc.height, 0,
               format.gl_format, format.gl_type, nullptr);
  check_gl(fmt::format("make a {} texture", name_of(desc)));
}

void GlTexture::copy_from(const PixelBuffer& buffer) {
  retag(buffer.desc());
  awaited = buffer.awaited;
  if (awaited.on_device) return;
  const auto bound_buffer = bind_for_unpacking(buffer.name());
  const auto bound_texture = bind_texture(name());
  const auto row_length = set_row_length(GL_UNPACK_ROW_LENGTH, buffer);
  const FormatRow& format = row_of(desc().format);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, desc().width, desc().height, format.gl_format, format.gl_type, nullptr);
  check_gl("fill a texture");
}

GlTexture to_texture(const Frame& frame) {
  GlTexture texture(frame.desc);
  PixelBuffer buffer(frame.desc);
  buffer.write(frame);
  texture.copy_from(buffer);
  return texture;
}

Frame to_frame(const GlTexture& texture) {
  PixelBuffer buffer(texture.desc());
  buffer.copy_from(texture);
  return buffer.read();
}

}  // namespace tt
