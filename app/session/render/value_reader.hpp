#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "app/session/render/frame_texture.hpp"
#include "app/session/render/shader.hpp"
#include "core/pixels/region.hpp"
#include "core/pixels/rgba.hpp"

namespace tt {

struct WantedPixels {
  std::optional<Pixel> pointed;
  std::vector<Pixel> all;  ///< All the pixels to read, including `pointed`.
  bool operator==(const WantedPixels&) const = default;
};

/// The values of some of an image's pixels. Each value holds the stored channels, starting at its first component.
struct PixelValues {
  ImageDesc desc;
  std::optional<Pixel> pointed;  ///< The pixel under the pointer when the values were requested.
  std::map<std::pair<int, int>, Rgba> values;
  std::shared_ptr<const Frame> exact;  ///< See `Frame::exact`.

  /// Returns one sample as text with all its digits, for an image whose values f32 may not represent exactly.
  std::optional<std::string> exact_text(Pixel pixel, int channel) const;

  /// Returns a pixel's value, or null if it has not been read.
  const Rgba* at(Pixel pixel) const {
    const auto found = values.find({pixel.x, pixel.y});
    return found == values.end() ? nullptr : &found->second;
  }
};

/// Reads back individual pixels of a displayed image. A shader gathers them from the texture and they arrive through a
/// pixel buffer a frame later, so the stack does not run again and nothing blocks.
class ValueReader {
 public:
  /// `revision` changes whenever the image's pixels do. Returns the values of an earlier call when they have arrived.
  std::optional<PixelValues> update(const Shown& image, std::uint64_t revision, const WantedPixels& wanted);

  /// Whether `update` has to be called again soon.
  bool waiting() const { return waiting_; }

 private:
  void upload_places();
  void gather(const GlTexture& texture);
  PixelValues values_of(const auto& read) const;

  Shown image_;
  std::uint64_t revision_ = 0;
  WantedPixels wanted_;
  bool places_stale_ = true;
  bool waiting_ = false;

  std::optional<Shader> shader_;
  FrameTexture places_;
  std::unique_ptr<GlTexture> gathered_;
  std::unique_ptr<PixelBuffer> buffer_;
};

}  // namespace tt
