// Drawing helpers that are shared by the parts of `annotate`.
#pragma once

#include "app/ui/panes/panes.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {

/// Draws over one pane.
struct Painter {
  static constexpr ImU32 plate = IM_COL32(0, 0, 0, 200);

  ImDrawList& list;
  const Annotations& all;
  const Pane& pane;
  const PaneStatus& status;
  const PaneLayout& layout;
  float pixels_per_unit;

  const Source& source() const { return all.document.source_of(pane); }
  bool active() const { return &pane == &all.document.pane(); }

  /// Converts a point on the canvas to the draw list's coordinates.
  ImVec2 at(Point point) const {
    return {static_cast<float>(all.area.x + point.x) / pixels_per_unit,
            static_cast<float>(all.area.y + point.y) / pixels_per_unit};
  }
  ImVec2 low_of(const Region& region) const { return at({1.0 * region.x, 1.0 * region.y}); }
  ImVec2 high_of(const Region& region) const {
    return at({1.0 * region.x + region.width, 1.0 * region.y + region.height});
  }

  /// Draws text on a filled background and returns the background's size. `pivot` is the fraction of its width that
  /// lies to the left of `corner`.
  ImVec2 tag(const std::string& words, ImVec2 corner, float pivot = 0, ImU32 tint = colour::text) const {
    const float pad = em(0.3F);
    const ImVec2 text_size = ImGui::CalcTextSize(words.c_str());
    const ImVec2 size{text_size.x + 2 * pad, text_size.y + pad};
    const float x = std::floor(corner.x - pivot * size.x);
    list.AddRectFilled({x, corner.y}, {x + size.x, corner.y + size.y}, colour::bar, pad);
    list.AddText({x + pad, std::floor(corner.y + pad / 2)}, tint, words.c_str());
    return size;
  }

  /// Calls `draw(tint, thickness)` twice, to draw an outlined line that is visible on any picture.
  static void outlined(const auto& draw) {
    const float thickness = std::max(em(0.06F), 1.0F);
    draw(plate, 3 * thickness);
    draw(colour::text, thickness);
  }
};

/// Draws the caption strip above a pane or, if the pane has no strip, the tags in its corner.
void caption(const Painter& painter);

/// Returns the values that map to black and white, or nothing if the range is the default or does not apply.
std::optional<std::array<double, 2>> displayed_range(const Painter& painter, const ImageDesc& shown);

/// Draws the colour bars of the display and of the overlays, from the bottom left corner upwards.
void legends(const Painter& painter);

void sheet_marks(const Painter& painter, const SheetGrid& grid);
void shape_labels(const Painter& painter, const Projection& projection, const ImageDesc& image);

}  // namespace tt::ui
