#pragma once

#include <deque>

#include "app/session/evaluation/panes/overlay_images.hpp"
#include "app/session/render/canvas.hpp"

namespace tt {

/// All the GPU resources of one pane.
class PaneImages {
 public:
  PaneImages(Mode mode, std::function<void()> wake, Generation generation)
      : evaluator(mode, std::move(wake), generation) {}

  /// Submits the pane's request to the evaluator, if the request is complete.
  void make_request(const Document& document, const Pane& pane, bool searches_nan);

  // `poll` and `start` work like those of `Evaluator`.
  void poll();
  void start(MappedWork& work);

  /// Reads back the `wanted` pixel values. Call it after the mapped work has run. Returns whether new values have
  /// arrived.
  bool read_values(const Document& document, const Pane& pane, const WantedPixels& wanted);

  /// Whether a result from the GPU is still pending.
  bool waiting() const;

  /// Whether the display range is still being computed for the images on screen.
  bool finding_range() const;
  bool awaits_source_range() const;

  PaneStatus status(const Document& document, const Pane& pane) const;
  Canvas::PaneContent content(const Document& document, const Pane& pane, const PaneLayout& layout,
                              bool flickers) const;

  /// Returns why the pane does not show its request's result, or an empty string.
  std::string error() const { return request.error.empty() && !request.loading ? evaluator.error() : request.error; }

  PaneRequest request;
  Evaluator evaluator;

 private:
  void show_layers();
  Shown shown_image(const Document& document, const Pane& pane) const;
  Shown other_image(const Document& document, const Pane& pane) const;
  const TileRange* source_range() const;
  Display chosen_display(const Document& document, const Pane& pane) const;
  Display display(const Document& document, const Pane& pane) const;
  bool has_own_range(const Document& document, const Pane& pane) const;
  bool shows_sheet() const { return shown_.sheet && sheet_.pixels().texture != nullptr; }

  /// The layers of the evaluator's request, held here until the evaluator has the matching images.
  std::optional<PaneLayers> requested_layers_;
  PaneLayers shown_;
  bool measures_range_ = false;
  SheetTexture sheet_;
  SheetTexture summary_;
  std::deque<OverlayImages> overlays_;
  std::array<ValueReader, 2> readers_;
  std::array<PixelValues, 2> values_;
};

}  // namespace tt
