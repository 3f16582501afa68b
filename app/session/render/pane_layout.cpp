#include "app/session/render/pane_layout.hpp"

#include <algorithm>

namespace tt {
namespace {

constexpr int gutter = 4;

/// A sheet's tiles may be this much smaller, if its last row is then full.
constexpr double worth_of_full_rows = 1.15;

/// In a screenshot of the workspace, smaller pictures are enlarged to this side, so that their captions fit.
constexpr int smallest_cell = 480;
constexpr double most_pixels_in_a_shot = 1 << 27;

PaneShape shape_of(std::span<const PaneShape> shapes, int id) {
  const auto found = std::ranges::find(shapes, id, &PaneShape::id);
  return found != shapes.end() ? *found : PaneShape{id};
}

Size size_in_view(const PaneShape& shape) {
  return displayed_size(shape.shown.value_or(ImageDesc{16, 9}), shape.pixel_aspect);
}

Size cell_size(Size canvas, int count, int columns) {
  const int rows = divide_up(count, columns);
  return {std::max((canvas.width + gutter) / columns - gutter, 1),
          std::max((canvas.height + gutter) / rows - gutter, 1)};
}

/// As many as let the pictures cover the most of the canvas. A contact sheet fills any cell.
int best_columns(const Document& document, std::span<const PaneShape> shapes, Size canvas, int caption_height) {
  const auto count = static_cast<int>(document.panes.size());
  std::pair best{-1.0, 1};
  for (int columns = 1; columns <= count; ++columns) {
    Size room = cell_size(canvas, count, columns);
    room.height = std::max(room.height - caption_height, 1);
    double covered = 0;
    for (const Pane& pane : document.panes) {
      const PaneShape shape = shape_of(shapes, pane.id);
      const Size picture = shape.sheet ? Size{4, 3} : size_in_view(shape);
      covered += std::pow(View::fitting_zoom(picture, room), 2) * picture.width * picture.height;
    }
    best = std::max(best, {covered, columns});
  }
  return best.second;
}

PaneLayout layout_in(const Region& cell, int caption_height, const Pane& pane, const PaneShape& shape) {
  caption_height = std::min(caption_height, cell.height - 1);
  PaneLayout layout{pane.id,
                    {cell.x, cell.y, cell.width, caption_height},
                    {cell.x, cell.y + caption_height, cell.width, cell.height - caption_height},
                    shape.sheet ? pane.sheet_view : pane.view,
                    size_in_view(shape),
                    shape.sheet ? 1 : shape.pixel_aspect};
  if (!shape.sheet) return layout;
  layout.grid = SheetGrid::filling(*shape.sheet, layout.room());
  layout.picture = layout.grid->size();
  return layout;
}

/// Linked panes show the same share of their pictures.
void follow_lead(const Document& document, std::span<const PaneShape> shapes, const Pane& pane, PaneLayout& layout) {
  const Pane* const lead = document.find_pane(document.lead);
  if (lead == nullptr || lead == &pane || !lead->linked || !pane.linked || layout.grid) return;
  const Size cell{layout.area.width, layout.area.height};
  const double ratio =
      View::fitting_zoom(layout.picture, cell) / View::fitting_zoom(size_in_view(shape_of(shapes, lead->id)), cell);
  layout.view = layout.view.placed(lead->view.zoom * ratio, lead->view.centre);
  layout.view.fit = lead->view.fit;
}

/// A last row that is not full is centred.
Region cell_of(int place, int count, int columns, Size cell) {
  const int row = place / columns;
  const int missing = std::max((row + 1) * columns - count, 0);
  return {(2 * (place % columns) + missing) * (cell.width + gutter) / 2, row * (cell.height + gutter), cell.width,
          cell.height};
}

/// The room that a pane needs for all of its pixels.
Size whole_size(const Pane& pane, const PaneShape& shape) {
  if (shape.sheet) return SheetGrid::filling(*shape.sheet, {1600, 1200}).size();
  const Size size = size_in_view(shape);
  return {pane.view.versus == Versus::side_by_side ? 2 * size.width : size.width, size.height};
}

}  // namespace

SheetGrid SheetGrid::filling(const SheetLayout& sheet, Size room) {
  const Size tile{sheet.tile_width(), sheet.tile_height()};
  const double ideal = std::sqrt(1.0 * sheet.count * tile.height * room.width / tile.width / room.height);
  SheetGrid best{sheet};
  double best_worth = 0;
  for (int more = -2; more <= 3; ++more) {
    SheetGrid grid{sheet, std::clamp(static_cast<int>(ideal) + more, 1, sheet.count), 0};
    // The gaps are two pixels of the screen wide, or a little more.
    grid.gap = static_cast<int>(std::clamp(std::ceil(2 / View::fitting_zoom(grid.size(), room)), 1.0,
                                           1.0 + std::max(tile.width, tile.height) / 4.0));
    const double worth =
        View::fitting_zoom(grid.size(), room) * (sheet.count % grid.columns == 0 ? worth_of_full_rows : 1);
    if (worth > best_worth) std::tie(best, best_worth) = std::pair(grid, worth);
  }
  return best;
}

Size SheetGrid::size() const {
  return {columns * (sheet.tile_width() + gap) - gap,
          divide_up(sheet.count, columns) * (sheet.tile_height() + gap) - gap};
}

Pixel SheetGrid::corner(int tile) const {
  return {tile % columns * (sheet.tile_width() + gap), tile / columns * (sheet.tile_height() + gap)};
}

std::optional<std::pair<int, Pixel>> SheetGrid::tile_at(Pixel place) const {
  if (!place.inside({size().width, size().height})) return std::nullopt;
  const int tile = place.y / (sheet.tile_height() + gap) * columns + place.x / (sheet.tile_width() + gap);
  const Pixel within{place.x - corner(tile).x, place.y - corner(tile).y};
  if (tile >= sheet.count || !within.inside({sheet.tile_width(), sheet.tile_height()})) return std::nullopt;
  return std::pair(tile, within);
}

Pixel Projection::pixel_at(Point point) const {
  const auto whole = [](double place) { return static_cast<int>(std::clamp(std::floor(place), -1e7, 1e7)); };
  return {whole(in_image(point).x), whole(in_image(point).y)};
}

Projection PaneLayout::project(Size image, bool other) const {
  const Size displayed = displayed_size({image.width, image.height}, pixel_aspect);
  const View resolved = view.resolved(displayed, room());
  const Point origin = resolved.origin(displayed, room());
  const int split = view.split({area.width, area.height});
  const int left = area.x + (other ? 0 : area.width - room().width);
  return {{left + origin.x, area.y + origin.y},
          {resolved.zoom * displayed.width / image.width, resolved.zoom},
          other ? Region{area.x, area.y, split, area.height}
                : Region{area.x + split, area.y, area.width - split, area.height}};
}

std::vector<PaneLayout> lay_out(const Document& document, std::span<const PaneShape> shapes, Size canvas,
                                int caption_height) {
  const std::span<const Pane> panes = document.enlarged ? std::span(&document.pane(), 1) : std::span(document.panes);
  const auto count = static_cast<int>(panes.size());
  if (document.panes.size() == 1 && !shape_of(shapes, document.pane().id).sheet) caption_height = 0;
  const int columns = count == 1 ? 1 : best_columns(document, shapes, canvas, caption_height);
  std::vector<PaneLayout> layouts;
  for (int place = 0; const Pane& pane : panes) {
    const Region cell = cell_of(place++, count, columns, cell_size(canvas, count, columns));
    follow_lead(document, shapes, pane,
                layouts.emplace_back(layout_in(cell, caption_height, pane, shape_of(shapes, pane.id))));
  }
  return layouts;
}

std::pair<std::vector<PaneLayout>, Size> lay_out_whole(const Document& document, std::span<const PaneShape> shapes,
                                                       Size screen, int caption_height, int largest_side) {
  Size room{1, 1};
  for (const Pane& pane : document.panes) {
    const Size needed = whole_size(pane, shape_of(shapes, pane.id));
    room = {std::max(room.width, needed.width), std::max(room.height, needed.height)};
  }
  const auto count = static_cast<int>(document.panes.size());
  const int columns = best_columns(document, shapes, screen, 0);
  const int rows = divide_up(count, columns);
  const double factor = std::min({1.0 * divide_up(smallest_cell, std::max(room.width, room.height)),
                                  (1.0 * largest_side / columns - gutter) / room.width,
                                  (1.0 * largest_side / rows - gutter - caption_height) / room.height,
                                  std::sqrt(most_pixels_in_a_shot / columns / rows / room.width / room.height)});
  const Size cell{std::max(static_cast<int>(room.width * factor), smallest_cell / 2),
                  std::max(static_cast<int>(room.height * factor), 1) + caption_height};

  std::vector<PaneLayout> layouts;
  for (int place = 0; const Pane& pane : document.panes) {
    PaneLayout& layout = layouts.emplace_back(
        layout_in(cell_of(place++, count, columns, cell), caption_height, pane, shape_of(shapes, pane.id)));
    layout.view.fit = true;
  }
  return {layouts, {columns * (cell.width + gutter) - gutter, rows * (cell.height + gutter) - gutter}};
}

}  // namespace tt
