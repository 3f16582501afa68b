// What is known about the panes beyond the document: for the panels, and for the captions over the pictures.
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
  std::optional<ImageDesc> image;  ///< One of these two is set if it is drawn.
  std::shared_ptr<const Shapes> shapes;
  std::shared_ptr<const std::vector<std::string>> names;
  std::optional<std::array<double, 2>> range;  ///< Of a heat map.
  PixelValues values;                          ///< Of `image`, in its own pixels.
};

struct PaneStatus : PaneShape {
  std::shared_ptr<const Picture> picture;  ///< The source, if it is still.
  ImageDesc source;
  std::optional<ImageDesc> other;     ///< While the view holds a second image.
  Display display;                    ///< The source's, with its range worked out.
  std::array<PixelValues, 2> values;  ///< Of the shown image or the sheet, and of the other image.
  std::shared_ptr<const Measurements> measurements;
  std::string error;
  std::string warning;
  Inbox::Stamp stamp;

  long long entries = 0;                                ///< Of a batch that can be shown as a sheet.
  std::shared_ptr<const std::vector<TileRange>> tiles;  ///< As `SheetTexture::ranges`.

  std::vector<OverlayStatus> overlays;
  bool overlays_fit = true;  ///< Otherwise they are not drawn, as the stack has moved the pixels.
};

struct WorkspaceStatus {
  std::vector<PaneStatus> panes;
  std::optional<Inbox::TimelinePosition> timeline;  ///< Of what programs have sent.
  bool flickers_to_other = false;

  /// A blank one for a pane that has not been evaluated yet.
  const PaneStatus& pane(int id) const {
    static const PaneStatus blank;
    const auto found = std::ranges::find(panes, id, &PaneStatus::id);
    return found != panes.end() ? *found : blank;
  }

  std::vector<PaneShape> shapes() const { return {panes.begin(), panes.end()}; }
};

/// The pixel of an image of the size `to` that lies over this one of an image of the size `from`.
inline Pixel same_place(Pixel pixel, const ImageDesc& from, const ImageDesc& to) {
  return {static_cast<int>((pixel.x + 0.5) * to.width / from.width),
          static_cast<int>((pixel.y + 0.5) * to.height / from.height)};
}

}  // namespace tt
