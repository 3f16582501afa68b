// The panes as the UI sees them.
#pragma once

#include "app/ui/ui.hpp"

namespace tt::ui {

/// Returns the layout of the pane with this id, or null if that pane is not visible.
const PaneLayout* layout_of(const Context& ui, int pane);

/// Pans or zooms a pane, or its contact sheet.
void move_view(Context& ui, const PaneLayout& layout, const View& view);

/// Returns the pixels that a line profile samples along `line`.
std::vector<Pixel> pixels_along(const Line& line);

/// Returns the font size for drawing values inside magnified pixels of this size, or 0 if they do not fit.
float font_in_pixels(Format format, Point pixel);

/// Draws the active pane's context menu.
void pane_menu(Context& ui);

/// Draws the captions, legends, labels and marks over all panes. It can be called outside a Dear ImGui frame. The
/// coordinates of `list` start at the framebuffer's corner, in units of `pixels_per_unit` pixels.
void annotate(ImDrawList& list, const Annotations& annotations, float pixels_per_unit, std::optional<int> hovered_pane);

}  // namespace tt::ui
