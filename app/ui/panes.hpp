// Where pixels lie on the screen, in Dear ImGui's units. It matches what the canvas draws.
#pragma once

#include "app/ui/ui.hpp"

namespace tt::ui {

/// The part of the picture's panel that shows one image.
struct Pane {
  bool of_other = false;
  ImageDesc image;
  ImVec2 low;
  ImVec2 high;
  ImVec2 middle;  ///< Where the view's centre lies.
  Point origin;   ///< The image's top left corner.
  Point pixel;    ///< The size of one of its pixels.

  bool holds(ImVec2 point) const { return point.x >= low.x && point.x < high.x; }

  /// Of a place counted in pixels from the image's corner.
  ImVec2 on_screen(double x, double y) const {
    return {static_cast<float>(origin.x + x * pixel.x), static_cast<float>(origin.y + y * pixel.y)};
  }

  /// It may lie outside the image.
  Pixel pixel_at(ImVec2 point) const {
    const auto whole = [](double place) { return static_cast<int>(std::clamp(std::floor(place), -1e6, 1e6)); };
    return {whole((point.x - origin.x) / pixel.x), whole((point.y - origin.y) / pixel.y)};
  }
};

/// The document's view, with its zoom and centre worked out. There must be an image on show.
View resolved_view(const Context& ui);

/// Draws the marks, numbers and legend over the picture, and notes the pixels whose values they need.
void overlays(Context& ui, std::span<const Pane> panes);

/// The pixels that a profile along it is made of.
std::vector<Pixel> pixels_along(const Line& line);

}  // namespace tt::ui
