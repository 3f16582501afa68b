#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/cuda/device.hpp"
#include "core/cuda/typed_views.hpp"
#include "interop/gl_image.hpp"

struct cudaGraphicsResource;

namespace tt {

/// Lends GL's images to CUDA until the end of the scope, and is the only way to a CUDA view of them.
///
/// Changing between GL and CUDA costs the GPU about 0.3 ms however much is mapped, so one `Mapping` takes all that a
/// frame needs. Work on `stream` is ordered after GL's earlier commands and before its later ones. GL must not touch
/// the images meanwhile, and views are valid no longer than the mapping.
class Mapping {
 public:
  static constexpr std::size_t capacity = 256;

  /// An image may be named more than once. Each is registered by its first map, and stays so.
  Mapping(std::span<GlImage* const> images, StreamHandle stream);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();  // NOLINT(performance-trivially-destructible): it is so only in a build without CUDA.

  /// For passes, which branch on the format at run time.
  ImageView view(const GlImage& image) const;

  unsigned char* memory(const PixelBuffer& buffer) const;

  // Typed views. Each throws, naming both formats, unless `Stored` is the image's own.

  /// Over a pixel buffer, this reads the mapped memory itself.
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

/// Registers and maps a texture and a pixel buffer in the current context, to see whether that works. CUDA must be
/// usable.
std::optional<SetupError> probe_interop();

}  // namespace tt
