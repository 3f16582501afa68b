// A GL object that belongs to a library's caller, and the ways to change its pixels where they lie.
#pragma once

#include <functional>
#include <optional>

#include "core/cuda/device.hpp"
#include "core/raw_layout.hpp"
#include "interop/gl_image.hpp"

namespace tt {

/// Finds GL's functions for the context that the caller has made current, by GLX or EGL.
void load_callers_gl();

class Adopted {
 public:
  // Each throws a `UsageError` unless there is such an object, in a format that CUDA can take.
  static Adopted texture(GLuint name);
  static Adopted attachment(GLuint framebuffer, GLenum attachment);
  static Adopted buffer(GLuint name, const RawLayout& layout);

  /// Maps it, and calls `on_frame` for a buffer or else `on_surface`.
  void change_on_gpu(StreamHandle stream, const std::function<void(const Frame&)>& on_frame,
                     const std::function<void(const ImageView&)>& on_surface);

  /// Where there is no interop.
  void change_on_host(const std::function<void(const Frame&)>& on_frame);

 private:
  static Adopted renderbuffer(GLuint name);
  void blit(int from, int to) const;
  void change_buffer_on_host(const RawLayout& layout, const std::function<void(const Frame&)>& on_frame) const;

  std::unique_ptr<GlTexture> texture_;
  std::unique_ptr<PixelBuffer> buffer_;  ///< The caller's, or a texture's way to the host.
  std::optional<RawLayout> layout_;      ///< Of the caller's buffer.

  /// A renderbuffer cannot be read, so it is blitted to a texture of our own and back. These hold the two.
  std::array<Handle<GLuint, delete_framebuffer>, 2> framebuffers_;
};

}  // namespace tt
