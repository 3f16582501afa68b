// Wraps an OpenGL object that belongs to the library's caller, so that its pixels can be modified in place.
#pragma once

#include <functional>
#include <optional>

#include "core/cuda/device.hpp"
#include "core/pixels/raw_layout.hpp"
#include "interop/gl_image.hpp"

namespace tt {

/// Loads the OpenGL functions for the caller's current context, which may be GLX or EGL.
void load_callers_gl();

class Adopted {
 public:
  // Each of these throws a `UsageError` unless the object exists and has a format that CUDA supports.
  static Adopted texture(GLuint name);
  static Adopted attachment(GLuint framebuffer, GLenum attachment);
  static Adopted buffer(GLuint name, const RawLayout& layout);

  /// Maps the object for CUDA, and calls `on_frame` if it is a buffer, or otherwise `on_surface`.
  void change_on_gpu(StreamHandle stream, const std::function<void(const Frame&)>& on_frame,
                     const std::function<void(const ImageView&)>& on_surface);

  /// The fallback without CUDA interop: calls `on_frame` to modify the pixels in host memory.
  void change_on_host(const std::function<void(const Frame&)>& on_frame);

 private:
  static Adopted renderbuffer(GLuint name);
  void blit(int from, int to) const;
  void change_buffer_on_host(const RawLayout& layout, const std::function<void(const Frame&)>& on_frame) const;

  std::unique_ptr<GlTexture> texture_;
  /// The caller's buffer, or a staging buffer for copying a texture to the host.
  std::unique_ptr<PixelBuffer> buffer_;
  std::optional<RawLayout> layout_;  ///< The layout of the caller's buffer.

  /// A renderbuffer cannot be read directly, so it is blitted to an internal texture and back. These framebuffers have
  /// the renderbuffer and that texture attached.
  std::array<Handle<GLuint, delete_framebuffer>, 2> framebuffers_;
};

}  // namespace tt
