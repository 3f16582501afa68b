#pragma once

#include "app/session/evaluation/panes/pane_status.hpp"
#include "app/session/evaluation/requests.hpp"
#include "app/session/render/overlay_painter.hpp"

namespace tt {

/// One overlay's textures.
class OverlayImages {
 public:
  /// Uploads what has changed.
  void show(const OverlayOrder& request);

  // `start`, `poll` and `waiting` work like those of `SheetTexture`.
  void start(MappedWork& work);
  void poll() { heat_.poll(); }
  bool waiting() const { return heat_.waiting() || reader_.waiting(); }

  /// Requests the overlay's values under the `wanted` pixels of `picture`. Returns whether new values have arrived.
  bool read_values(const WantedPixels& wanted, const ImageDesc& picture);

  /// Returns what to draw, or nothing if there is nothing to draw. `extent` is the size of the source.
  std::optional<OverlayContent> content(Size extent) const;
  OverlayStatus status() const;

 private:
  Shown image() const { return request_.heat ? heat_.pixels() : values_; }

  OverlayOrder request_;
  std::pair<ContentId, Role> uploaded_;
  std::string error_;
  FrameTexture texture_;
  FrameTexture colours_texture_;
  Shown values_;
  Shown colours_;
  SheetTexture heat_;
  ValueReader reader_;
  PixelValues read_;
};

}  // namespace tt
