#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/format_table.hpp"
#include "core/region.hpp"

namespace tt {

struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

/// Ways to show two channels of floats, such as flow. They are in the order of shaders/picture.frag.
enum class Vectors : std::uint8_t { channels, colours, arrows };

/// Ways to show a second image with the first.
enum class Versus : std::uint8_t { off, wipe, side_by_side, flicker, difference };

/// The size that a `View` takes a picture to have, if its pixels are `aspect` times as wide as they are high.
inline Size displayed_size(const ImageDesc& desc, double aspect) {
  return {static_cast<int>(std::clamp(std::round(desc.width * aspect), 1.0, 16.0 * max_side)), desc.height};
}

/// How the picture lies in its pane. All lengths on the screen are framebuffer pixels.
struct View {
  static constexpr double min_zoom = 1.0 / 64;
  static constexpr double max_zoom = 256;

  bool fit = true;
  double zoom = 1;
  Point centre{0.5, 0.5};  ///< The point in the middle of the panel, in fractions of the picture.
  Versus versus = Versus::off;
  double gain = 10;      ///< Of a difference.
  double wipe_at = 0.5;  ///< In fractions of the panel's width.
  Vectors vectors = Vectors::colours;
  double vector_range = 10;  ///< The length that gets the full colour, or the longest arrow.

  bool placed_like(const View& other) const { return fit == other.fit && zoom == other.zoom && centre == other.centre; }

  View placed(double new_zoom, Point new_centre) const {
    View view = *this;
    view.fit = false;
    view.zoom = new_zoom;
    view.centre = new_centre;
    return view;
  }

  /// The part of the pane that one picture has. The other functions take this for the panel.
  Size room(Size panel) const {
    return versus == Versus::side_by_side ? Size{std::max(panel.width / 2, 1), panel.height} : panel;
  }

  /// The other image fills the panel's columns up to this one.
  int split(Size panel) const {
    return versus == Versus::wipe ? static_cast<int>(wipe_at * panel.width) : panel.width - room(panel).width;
  }

  /// With a pixel in the middle, and large enough to point at.
  View focused(Pixel pixel, const ImageDesc& image) const {
    return placed(std::max(fit ? 0 : zoom, 16.0), {(pixel.x + 0.5) / image.width, (pixel.y + 0.5) / image.height});
  }

  /// The same view, with `zoom` and `centre` worked out if it is fitted.
  View resolved(Size picture, Size panel) const {
    if (!fit) return *this;
    return placed(std::min(fitting_zoom(picture, panel), max_zoom), {0.5, 0.5});
  }

  static double fitting_zoom(Size picture, Size panel) {
    return std::min(1.0 * panel.width / picture.width, 1.0 * panel.height / picture.height);
  }

  /// Where a resolved view puts the picture's top left corner. It is a whole pixel, so that 1:1 is exact.
  Point origin(Size picture, Size panel) const {
    return {std::round(panel.width / 2.0 - centre.x * picture.width * zoom),
            std::round(panel.height / 2.0 - centre.y * picture.height * zoom)};
  }

  /// A resolved view, dragged by `by`. The picture cannot leave the panel.
  View panned(Point by, Size picture) const {
    const Point moved{std::clamp(centre.x - by.x / (picture.width * zoom), 0.0, 1.0),
                      std::clamp(centre.y - by.y / (picture.height * zoom), 0.0, 1.0)};
    return placed(zoom, moved);
  }

  /// A resolved view at another zoom. What lies `about` from the panel's middle stays there.
  View zoomed(double new_zoom, Point about, Size picture) const {
    View view = *this;
    view.zoom = std::clamp(new_zoom, std::min(min_zoom, zoom), max_zoom);
    const double slip = 1 - view.zoom / zoom;
    return view.panned({about.x * slip, about.y * slip}, picture);
  }

  bool operator==(const View&) const = default;
};

}  // namespace tt
