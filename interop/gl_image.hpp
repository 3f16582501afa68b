// Images that GL owns. Their first row is the top one. Make and destroy them with their context current.
#pragma once

#include <memory>

#include "core/frame.hpp"
#include "interop/gl.hpp"

namespace tt {

class Registration;

/// What textures and pixel buffers have in common: CUDA can map them.
class GlImage {
 public:
  const ImageDesc& desc() const { return desc_; }
  GLuint name() const { return lent_ != 0 ? lent_ : texture_.get() + buffer_.get(); }
  bool is_texture() const { return is_texture_; }

  /// A pixel buffer's bytes from one row to the next, padded so that a texture object can lie over it.
  long long pitch() const;

  /// Changes the tags. `desc` must be stored like the present one.
  void retag(const ImageDesc& desc);

  /// A frame on the GPU that is this image's content, until a `GlProcessor` has unpacked it here.
  Frame awaited;

  GlImage(GlImage&&) = default;
  GlImage& operator=(GlImage&&) = delete;  // It would delete the GL object before unregistering it.

 protected:
  GlImage(const ImageDesc& desc, bool is_texture, GLuint lent = 0)
      : desc_(desc), is_texture_(is_texture), lent_(lent) {}
  ~GlImage() = default;
  GLuint* new_texture() { return texture_.out(); }
  GLuint* new_buffer() { return buffer_.out(); }

 private:
  friend class Mapping;
  ImageDesc desc_;
  bool is_texture_;
  GLuint lent_;  ///< Or else one of these two is ours.
  Handle<GLuint, delete_texture> texture_;
  Handle<GLuint, delete_buffer> buffer_;
  std::shared_ptr<Registration> registration_;  ///< Made by the first map. Last, so that it is the first to go.
};

class GlTexture;

/// A PBO: linear memory. Every upload and every read-back goes through one.
class PixelBuffer : public GlImage {
 public:
  explicit PixelBuffer(const ImageDesc& desc);

  /// Somebody else's, with a layout of its own: only `Mapping::memory` is of use with it.
  PixelBuffer(const ImageDesc& desc, GLuint lent) : GlImage(desc, false, lent) {}

  /// `frame` may have any layout, and must otherwise be stored like this buffer, which takes its tags. One on the GPU
  /// becomes `awaited`.
  void write(const Frame& frame);

  /// These two queue a copy into the buffer, and return at once.
  void copy_from(const GlTexture& texture);
  void copy_from_framebuffer();

  /// Whether `read` would not have to wait for such a copy.
  bool ready() const;
  Frame read() const;

 private:
  Handle<GLsync, delete_fence> copied_;
};

class GlTexture : public GlImage {
 public:
  explicit GlTexture(const ImageDesc& desc);

  /// Somebody else's.
  GlTexture(const ImageDesc& desc, GLuint lent) : GlImage(desc, true, lent) {}

  /// `buffer` must be stored like this texture, which takes its tags.
  void copy_from(const PixelBuffer& buffer);
};

/// Makes `image` fit `desc`, and keeps its memory and registration if they do. If it throws, `image` is null.
template <class Image>
Image& fit(std::unique_ptr<Image>& image, const ImageDesc& desc) {
  if (image && !image->desc().stored_like(desc)) image.reset();  // There may not be room for both.
  if (!image) image = std::make_unique<Image>(desc);
  image->retag(desc);
  return *image;
}

/// A new texture with the pixels of a frame, and the reverse, which waits for GL.
GlTexture to_texture(const Frame& frame);
Frame to_frame(const GlTexture& texture);

}  // namespace tt
