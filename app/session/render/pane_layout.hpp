// Where panes and their pixels lie. The canvas, the UI and screenshots all go by these pure functions. Lengths are
// framebuffer pixels, from the canvas's top left corner.
#pragma once

#include <span>

#include "app/session/document/document.hpp"
#include "kernels/sheet.hpp"

namespace tt {

/// What a pane's layout depends on, beside the document.
struct PaneShape {
  int id = 0;
  std::optional<ImageDesc> shown;
  double pixel_aspect = 1;
  std::optional<SheetLayout> sheet;  ///< Set while a contact sheet stands in for `shown`.
};

/// A contact sheet as it is drawn, in its tiles' pixels.
struct SheetGrid {
  SheetLayout sheet;
  int columns = 1;
  int gap = 1;

  /// As many columns as make the tiles largest in that `room`.
  static SheetGrid filling(const SheetLayout& sheet, Size room);

  Size size() const;
  Pixel corner(int tile) const;

  /// The tile at a place of the grid, and the pixel within it. Nothing in a gap.
  std::optional<std::pair<int, Pixel>> tile_at(Pixel place) const;

  bool operator==(const SheetGrid&) const = default;
};

/// How an image lies on the canvas.
struct Projection {
  Point origin;  ///< Of its top left corner.
  Point pixel;   ///< The size of one of its pixels.
  Region clip;

  /// Of another image that is stretched over this one, which has the size `own`.
  Projection stretched(Size own, Size other) const {
    return {origin, {pixel.x * own.width / other.width, pixel.y * own.height / other.height}, clip};
  }

  Point on_canvas(double x, double y) const { return {origin.x + x * pixel.x, origin.y + y * pixel.y}; }
  Point in_image(Point point) const { return {(point.x - origin.x) / pixel.x, (point.y - origin.y) / pixel.y}; }

  /// It may lie outside the image.
  Pixel pixel_at(Point point) const;

  /// The pixels that lie inside `clip`, also those beyond the image.
  Region seen() const {
    return Region::between(pixel_at({1.0 * clip.x, 1.0 * clip.y}),
                           pixel_at({1.0 * clip.x + clip.width, 1.0 * clip.y + clip.height}));
  }

  bool operator==(const Projection&) const = default;
};

struct PaneLayout {
  int id = 0;
  Region caption;  ///< It has no height if the only pane shows a picture.
  Region area;
  View view;           ///< With the lead pane's zoom brought to this picture's size.
  Size picture{1, 1};  ///< The displayed size of the image, or of the grid.
  double pixel_aspect = 1;
  std::optional<SheetGrid> grid;

  Size room() const { return view.room({area.width, area.height}); }
  View resolved_view() const { return view.resolved(picture, room()); }

  /// Of the pane's own image or grid or, with `other`, of the one that is left of the split.
  Projection project(Size image, bool other = false) const;

  bool operator==(const PaneLayout&) const = default;
};

/// The panes that can be seen, in the document's order. `caption_height` may be 0.
std::vector<PaneLayout> lay_out(const Document& document, std::span<const PaneShape> shapes, Size canvas,
                                int caption_height);

/// The same with every pane whole, and room for each of its pixels unless that takes more than `largest_side`.
std::pair<std::vector<PaneLayout>, Size> lay_out_whole(const Document& document, std::span<const PaneShape> shapes,
                                                       Size screen, int caption_height, int largest_side);

}  // namespace tt
