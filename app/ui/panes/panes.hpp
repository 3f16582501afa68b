// The panes as the UI sees them.
#pragma once

#include "app/ui/ui.hpp"

namespace tt::ui {

/// Null if that pane cannot be seen.
const PaneLayout* layout_of(const Context& ui, int pane);

/// Pans or zooms a pane, or its contact sheet.
void move_view(Context& ui, const PaneLayout& layout, const View& view);

/// The pixels that a profile along it is made of.
std::vector<Pixel> pixels_along(const Line& line);

/// The size of the letters that show values inside pixels of this size, or 0 if there is no room for them.
float font_in_pixels(Format format, Point pixel);

/// What a right click on the active pane offers.
void pane_menu(Context& ui);

/// Draws the captions, legends, labels and marks over all panes. It needs no frame of Dear ImGui's to be under way, and
/// `list` counts from the framebuffer's corner, in units of `pixels_per_unit`.
void annotate(ImDrawList& list, const Annotations& annotations, float pixels_per_unit, std::optional<int> hovered_pane);

}  // namespace tt::ui
