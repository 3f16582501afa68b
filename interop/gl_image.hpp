// OpenGL textures and pixel buffers, stored top row first. Create and destroy them with their context current.
#pragma once

#include <memory>

#include "core/pixels/frame.hpp"
#include "interop/gl.hpp"

namespace tt {

class Registration;

/// The base class of textures and pixel buffers: an OpenGL image that CUDA can map.
class GlImage {
 public:
  const ImageDesc& desc() const { return desc_; }
  GLuint name() const { return lent_ != 0 ? lent_ : texture_.get() + buffer_.get(); }
  bool is_texture() const { return is_texture_; }

  /// A pixel buffer's row pitch in bytes, padded so that a CUDA texture object can be bound to it.
  long long pitch() const;

  /// Changes the description, such as alpha or colour encoding. The size and storage format must stay the same.
  void retag(const ImageDesc& desc);

  /// A pending upload: a frame in device memory that is this image's content, until a `GlProcessor` unpacks it into the
  /// image.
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
  GLuint lent_;  ///< The name of a borrowed object. If it is 0, `texture_` or `buffer_` owns the object.
  Handle<GLuint, delete_texture> texture_;
  Handle<GLuint, delete_buffer> buffer_;
  /// Created by the first map. It is the last member, so that it is destroyed first.
  std::shared_ptr<Registration> registration_;
};

class GlTexture;

/// A pixel buffer object (PBO), which is linear memory. Every upload and read-back goes through one.
class PixelBuffer : public GlImage {
 public:
  explicit PixelBuffer(const ImageDesc& desc);

  /// Wraps a borrowed buffer object. It has a layout of its own, so access it only through `Mapping::memory`.
  PixelBuffer(const ImageDesc& desc, GLuint lent) : GlImage(desc, false, lent) {}

  /// Uploads `frame`, and takes over its description. The frame may have any memory layout, but must have this buffer's
  /// size and storage format. A frame in device memory is not copied yet, and becomes `awaited`.
  void write(const Frame& frame);

  /// These two queue an asynchronous copy into the buffer.
  void copy_from(const GlTexture& texture);
  void copy_from_framebuffer();

  /// Whether any queued copy has finished, so that `read` would not block.
  bool ready() const;
  Frame read() const;

 private:
  Handle<GLsync, delete_fence> copied_;
};

class GlTexture : public GlImage {
 public:
  explicit GlTexture(const ImageDesc& desc);

  /// Wraps a borrowed texture, without taking ownership.
  GlTexture(const ImageDesc& desc, GLuint lent) : GlImage(desc, true, lent) {}

  /// Copies `buffer` into the texture, and takes over its description. They must have the same size and storage format.
  void copy_from(const PixelBuffer& buffer);
};

/// Makes `image` match `desc`. It is reallocated, and so loses its CUDA registration, only if the size or storage
/// format differs. If this throws, `image` is null.
template <class Image>
Image& fit(std::unique_ptr<Image>& image, const ImageDesc& desc) {
  if (image && !image->desc().stored_like(desc)) image.reset();  // There may not be memory for both.
  if (!image) image = std::make_unique<Image>(desc);
  image->retag(desc);
  return *image;
}

/// `to_texture` uploads a frame to a new texture. `to_frame` reads a texture back, and waits for OpenGL.
GlTexture to_texture(const Frame& frame);
Frame to_frame(const GlTexture& texture);

}  // namespace tt
