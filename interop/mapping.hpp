#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/cuda/device.hpp"
#include "core/cuda/typed_views.hpp"
#include "interop/gl_image.hpp"

struct cudaGraphicsResource;

namespace tt {

/// Maps OpenGL images for CUDA until the end of the scope. It is the only way to get a CUDA view of them.
///
/// Switching between OpenGL and CUDA costs the GPU about 0.3 ms however much is mapped, so one `Mapping` takes all the
/// images that a frame needs. Work on `stream` is ordered after earlier OpenGL commands and before later ones. OpenGL
/// must not access the images while they are mapped, and views are valid only while the mapping exists.
class Mapping {
 public:
  static constexpr std::size_t capacity = 256;

  /// `images` may contain duplicates. Each image is registered with CUDA on its first map, and stays registered.
  Mapping(std::span<GlImage* const> images, StreamHandle stream);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();  // NOLINT(performance-trivially-destructible): it is so only in a build without CUDA.

  /// Returns an untyped view, for passes that branch on the format at run time.
  ImageView view(const GlImage& image) const;

  unsigned char* memory(const PixelBuffer& buffer) const;

  // Typed views. Each throws an error that names both formats unless `Stored` matches the image's format.

  /// Returns a texture view. For a pixel buffer, it reads the mapped memory directly, with no copy.
  template <class Stored>
  TextureView<Stored> texture(const GlImage& image) const {
    const ImageDesc desc = checked(image, Stored::format).desc;
    return {unscaled_texture(image), desc.width, desc.height};
  }

  template <class Stored>
  SurfaceView<Stored> surface(const GlTexture& image) const {
    const ImageView all = checked(image, Stored::format);
    return {all.surface, all.desc.width, all.desc.height};
  }

  template <class Stored>
  PitchedView<Stored> pitched(const PixelBuffer& image) const {
    const ImageView all = checked(image, Stored::format);
    return {all.data, all.pitch, all.desc.width, all.desc.height};
  }

 private:
  bool holds(const GlImage& image) const;
  ImageView checked(const GlImage& image, Format asked) const;
  static unsigned long long unscaled_texture(const GlImage& image);

  std::array<Registration*, capacity> registrations_{};
  std::array<cudaGraphicsResource*, capacity> resources_{};
  std::size_t count_ = 0;
  StreamHandle stream_;
};

/// Tests CUDA-OpenGL interop by registering and mapping a texture and a pixel buffer in the current context. Returns
/// the error if that fails. CUDA must be usable.
std::optional<SetupError> probe_interop();

}  // namespace tt
