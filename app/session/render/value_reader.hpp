#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "app/session/render/frame_texture.hpp"
#include "app/session/render/shader.hpp"
#include "core/region.hpp"
#include "core/rgba.hpp"

namespace tt {

struct WantedPixels {
  std::optional<Pixel> pointed;
  std::vector<Pixel> all;  ///< That one among them.
  bool operator==(const WantedPixels&) const = default;
};

/// Some of an image's pixels, with its stored channels from the left.
struct PixelValues {
  ImageDesc desc;
  std::optional<Pixel> pointed;  ///< Where the pointer was when they were asked for.
  std::map<std::pair<int, int>, Rgba> values;
  std::shared_ptr<const Frame> exact;  ///< See `Frame::exact`.

  /// Every figure of one sample, where f32 may not hold them all.
  std::optional<std::string> exact_text(Pixel pixel, int channel) const;

  /// Null if it has not been read.
  const Rgba* at(Pixel pixel) const {
    const auto found = values.find({pixel.x, pixel.y});
    return found == values.end() ? nullptr : &found->second;
  }
};

/// Reads single pixels of what is displayed. A shader gathers them from the texture, and they come back through a pixel
/// buffer a frame later, so neither does the stack run again nor does anything wait.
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
