// Pure functions that position panes and their pixels, shared by the canvas, the UI and screenshots. Lengths are in
// framebuffer pixels, from the canvas's top left corner.
#pragma once

#include <span>

#include "app/session/document/document.hpp"
#include "kernels/sheet.hpp"

namespace tt {

/// What a pane's layout depends on, apart from the document.
struct PaneShape {
  int id = 0;
  std::optional<ImageDesc> shown;
  double pixel_aspect = 1;
  std::optional<SheetLayout> sheet;  ///< Set while a contact sheet is displayed instead of `shown`.
};

/// The grid in which a contact sheet is drawn. Lengths are in the tiles' pixels.
struct SheetGrid {
  SheetLayout sheet;
  int columns = 1;
  int gap = 1;

  /// Returns the grid with the number of columns that makes the tiles largest in an area of size `room`.
  static SheetGrid filling(const SheetLayout& sheet, Size room);

  Size size() const;
  Pixel corner(int tile) const;

  /// Returns the tile at a position in the grid and the pixel within that tile, or nothing if the position is in a gap.
  std::optional<std::pair<int, Pixel>> tile_at(Pixel place) const;

  bool operator==(const SheetGrid&) const = default;
};

/// The mapping from an image's pixels to canvas coordinates.
struct Projection {
  Point origin;  ///< The canvas position of the image's top left corner.
  Point pixel;   ///< The size of one image pixel on the canvas.
  Region clip;

  /// Returns the projection of an image of size `other` that is stretched to cover this image, whose size is `own`.
  Projection stretched(Size own, Size other) const {
    return {origin, {pixel.x * own.width / other.width, pixel.y * own.height / other.height}, clip};
  }

  Point on_canvas(double x, double y) const { return {origin.x + x * pixel.x, origin.y + y * pixel.y}; }
  Point in_image(Point point) const { return {(point.x - origin.x) / pixel.x, (point.y - origin.y) / pixel.y}; }

  /// Returns the image pixel at a canvas point. The pixel may lie outside the image.
  Pixel pixel_at(Point point) const;

  /// Returns the pixels that lie inside `clip`, including those beyond the image's edges.
  Region seen() const {
    return Region::between(pixel_at({1.0 * clip.x, 1.0 * clip.y}),
                           pixel_at({1.0 * clip.x + clip.width, 1.0 * clip.y + clip.height}));
  }

  bool operator==(const Projection&) const = default;
};

struct PaneLayout {
  int id = 0;
  Region caption;  ///< The caption strip. Its height is 0 if the only pane shows a picture.
  Region area;
  View view;           ///< The pane's view, with the lead pane's zoom rescaled to this picture's size.
  Size picture{1, 1};  ///< The displayed size of the image, or of the grid.
  double pixel_aspect = 1;
  std::optional<SheetGrid> grid;

  Size room() const { return view.room({area.width, area.height}); }
  View resolved_view() const { return view.resolved(picture, room()); }

  /// Returns the projection of the pane's own image or grid or, with `other`, of the comparison image left of the
  /// split.
  Projection project(Size image, bool other = false) const;

  bool operator==(const PaneLayout&) const = default;
};

/// Lays out the visible panes, in the document's order. `caption_height` may be 0.
std::vector<PaneLayout> lay_out(const Document& document, std::span<const PaneShape> shapes, Size canvas,
                                int caption_height);

/// Like `lay_out`, but shows every pane's whole picture, on a canvas large enough for all its pixels unless a side
/// would exceed `largest_side`. Also returns the canvas's size.
std::pair<std::vector<PaneLayout>, Size> lay_out_whole(const Document& document, std::span<const PaneShape> shapes,
                                                       Size screen, int caption_height, int largest_side);

}  // namespace tt
