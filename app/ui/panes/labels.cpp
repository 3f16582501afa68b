// Text that belongs to a place in a picture: the index of a tile, and the label of a box.
#include "app/ui/panes/painter.hpp"

namespace tt::ui {
namespace {

/// More could not be read, and would slow the frame. Zooming in shows the others.
constexpr int most_labels = 1000;
constexpr std::size_t longest_label = 64;

/// A tile that holds NaN or infinity, or is constant, gets a frame, and a word where there is room.
void mark_tile(const Painter& painter, const TileRange& range, ImVec2 low, ImVec2 high) {
  const bool bad = range.not_finite != 0 && painter.status.display.marks;
  if (!bad && range.varies != 0) return;
  const ImU32 tint = bad ? colour::nan : colour::warning;
  const float thickness = high.x - low.x > em(2) ? em(0.12F) : 1;
  painter.list.AddRect({low.x + thickness / 2 - 0.5F, low.y + thickness / 2 - 0.5F},
                       {high.x - thickness / 2 + 0.5F, high.y - thickness / 2 + 0.5F}, tint, 0, 0, thickness);
  const char* const word = bad ? "NaN" : "flat";
  const float font = em(0.8F);
  const float width = ImGui::CalcTextSize(word).x * font / ImGui::GetFontSize() + 4;
  if (high.x - low.x < width + 4 || high.y - low.y < 2 * font + 4) return;
  painter.list.AddRectFilled({high.x - width, high.y - font}, high, tint);
  painter.list.AddText(nullptr, font, {high.x - width + 2, high.y - font}, IM_COL32_BLACK, word);
}

}  // namespace

void sheet_marks(const Painter& painter, const SheetGrid& grid) {
  const SheetLayout& sheet = grid.sheet;
  const Projection projection = painter.layout.project(grid.size());
  const Region seen = projection.seen();
  const float font = em(0.8F);
  const float digit = ImGui::CalcTextSize("0").x * font / ImGui::GetFontSize();
  const float widest = digit * static_cast<float>(std::to_string(sheet.first + sheet.count - 1).size());
  const auto rounded = [&](int x, int y) {
    const ImVec2 at = painter.at(projection.on_canvas(x, y));
    return ImVec2{std::floor(at.x + 0.5F), std::floor(at.y + 0.5F)};
  };
  const bool has_room = sheet.tile_width() * projection.pixel.x / painter.pixels_per_unit > widest + 8 &&
                        sheet.tile_height() * projection.pixel.y / painter.pixels_per_unit > 1.5 * font;
  const std::vector<TileRange>* const ranges = painter.status.tiles.get();
  for (int tile = 0; tile < sheet.count; ++tile) {
    const auto [x, y] = grid.corner(tile);
    if (x + sheet.tile_width() < seen.x || y + sheet.tile_height() < seen.y || x > seen.x + seen.width ||
        y > seen.y + seen.height)
      continue;
    const ImVec2 low = rounded(x, y);
    if (ranges != nullptr && tile + 1 < std::ssize(*ranges))
      mark_tile(painter, (*ranges)[tile + 1], low, rounded(x + sheet.tile_width(), y + sheet.tile_height()));
    if (!has_room) continue;
    const std::string index = std::to_string(sheet.first + tile);
    painter.list.AddRectFilled(low, {low.x + digit * static_cast<float>(index.size()) + 4, low.y + font},
                               IM_COL32(0, 0, 0, 150));
    painter.list.AddText(nullptr, font, {low.x + 2, low.y}, colour::text, index.c_str());
  }
}

void shape_labels(const Painter& painter, const Projection& projection, const ImageDesc& image) {
  const Projection own = projection.stretched(size_of(image), size_of(painter.status.source));
  const ImVec2 low = painter.low_of(projection.clip);
  const ImVec2 high = painter.high_of(projection.clip);
  const float font = em(0.9F);
  int drawn = 0;
  for (const OverlayStatus& overlay : painter.status.overlays) {
    const Shapes* const shapes = overlay.shapes.get();
    for (int i = 0; shapes != nullptr && i < std::ssize(shapes->labels) && drawn < most_labels; ++i) {
      const float* const row = shapes->row(i);
      const bool box = shapes->role == Role::boxes;
      const ImVec2 first = painter.at(box ? own.on_canvas(std::min(row[0], row[2]), std::min(row[1], row[3]))
                                          : own.on_canvas(row[0] + 0.5, row[1] + 0.5));
      const ImVec2 last = box ? painter.at(own.on_canvas(std::max(row[0], row[2]), std::max(row[1], row[3]))) : first;
      const std::string_view words = std::string_view(shapes->labels[i]).substr(0, longest_label);
      if (words.empty() || last.x < low.x || last.y < low.y || first.x > high.x || first.y > high.y) continue;
      const char* const end = std::to_address(words.end());
      const float width = ImGui::CalcTextSize(std::to_address(words.begin()), end).x * font / ImGui::GetFontSize() + 6;
      // It stands on its box, and stays in view while the box does.
      const ImVec2 at{
          std::floor(std::clamp(first.x + (box ? -1 : em(0.3F)), low.x, std::max(high.x - width, low.x)) + 0.5F),
          std::floor(std::max(first.y - font, low.y) + 0.5F)};
      painter.list.AddRectFilled(at, {at.x + width, at.y + font}, to_colour(categorical_colour(shapes->colour(i))));
      painter.list.AddText(nullptr, font, {at.x + 3, at.y}, IM_COL32_BLACK, std::to_address(words.begin()), end);
      ++drawn;
    }
  }
}

}  // namespace tt::ui
