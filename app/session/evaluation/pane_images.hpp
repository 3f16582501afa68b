#pragma once

#include <deque>

#include "app/session/evaluation/overlay_images.hpp"
#include "app/session/render/canvas.hpp"

namespace tt {

/// All that one pane has on the GPU.
class PaneImages {
 public:
  PaneImages(Mode mode, std::function<void()> wake, Generation generation)
      : evaluator(mode, std::move(wake), generation) {}

  /// Gives the evaluator the pane's request, if that is complete.
  void make_request(const Document& document, const Pane& pane, bool searches_nan);

  // As for the `Evaluator`.
  void poll();
  void start(MappedWork& work);

  /// After the work has run. Returns whether new values have arrived.
  bool read_values(const Document& document, const Pane& pane, const WantedPixels& wanted);

  /// Whether something will arrive from the GPU soon.
  bool waiting() const;

  /// Whether the display's range is not yet that of the images on screen.
  bool finding_range() const;
  bool awaits_source_range() const;

  PaneStatus status(const Document& document, const Pane& pane) const;
  Canvas::PaneContent content(const Document& document, const Pane& pane, const PaneLayout& layout,
                              bool flickers) const;

  /// Why the pane does not show its request's result, if so.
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

  std::optional<PaneLayers>
      requested_layers_;  ///< Those of the evaluator's request, until it has the images that go with them.
  PaneLayers shown_;
  bool measures_range_ = false;
  SheetTexture sheet_;
  SheetTexture summary_;
  std::deque<OverlayImages> overlays_;
  std::array<ValueReader, 2> readers_;
  std::array<PixelValues, 2> values_;
};

}  // namespace tt
