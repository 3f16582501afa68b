// Pane state that is not in the document. The panels and the captions over the pictures display it.
#pragma once

#include "app/session/render/pane_layout.hpp"
#include "app/session/render/value_reader.hpp"
#include "app/session/sources/inbox.hpp"
#include "engine/graph/measures.hpp"

namespace tt {

struct OverlayStatus {
  Overlay settings;
  std::string error;
  Inbox::Stamp stamp;
  std::optional<ImageDesc> image;  ///< Either this or `shapes` is set if the overlay is drawn.
  std::shared_ptr<const Shapes> shapes;
  std::shared_ptr<const std::vector<std::string>> names;
  std::optional<std::array<double, 2>> range;  ///< The value range of a heat map.
  PixelValues values;                          ///< Values read from `image`, in its own pixel coordinates.
};

struct PaneStatus : PaneShape {
  std::shared_ptr<const Picture> picture;  ///< The source, if it is a still picture.
  ImageDesc source;
  std::optional<ImageDesc> other;  ///< Set while the view compares with a second image.
  Display display;                 ///< The source's display settings, with the range resolved.
  /// Values read from the shown image or contact sheet, and from the comparison image.
  std::array<PixelValues, 2> values;
  std::shared_ptr<const Measurements> measurements;
  std::string error;
  std::string warning;
  Inbox::Stamp stamp;

  long long entries = 0;  ///< The batch size, if the batch can be shown as a contact sheet.
  /// The contact sheet's value ranges. See `SheetTexture::ranges`.
  std::shared_ptr<const std::vector<TileRange>> tiles;

  std::vector<OverlayStatus> overlays;
  bool overlays_fit = true;  ///< False if the stack has moved the pixels, in which case overlays are not drawn.
};

struct WorkspaceStatus {
  std::vector<PaneStatus> panes;
  std::optional<Inbox::TimelinePosition> timeline;  ///< The position among frames received from other programs.
  bool flickers_to_other = false;

  /// Returns a pane's status, or a blank status if the pane has not been evaluated yet.
  const PaneStatus& pane(int id) const {
    static const PaneStatus blank;
    const auto found = std::ranges::find(panes, id, &PaneStatus::id);
    return found != panes.end() ? *found : blank;
  }

  std::vector<PaneShape> shapes() const { return {panes.begin(), panes.end()}; }
};

/// Maps a pixel of an image of size `from` to the pixel at the same relative position in an image of size `to`.
inline Pixel same_place(Pixel pixel, const ImageDesc& from, const ImageDesc& to) {
  return {static_cast<int>((pixel.x + 0.5) * to.width / from.width),
          static_cast<int>((pixel.y + 0.5) * to.height / from.height)};
}

}  // namespace tt
