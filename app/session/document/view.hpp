#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/pixels/format_table.hpp"
#include "core/pixels/region.hpp"

namespace tt {

struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

/// Ways to show a two-channel float image, such as optical flow. The order matches shaders/picture.frag.
enum class Vectors : std::uint8_t { channels, colours, arrows };

/// Ways to compare the shown image with a second image.
enum class Versus : std::uint8_t { off, wipe, side_by_side, flicker, difference };

/// Returns the size that a `View` uses for a picture whose pixel aspect ratio (width over height) is `aspect`.
inline Size displayed_size(const ImageDesc& desc, double aspect) {
  return {static_cast<int>(std::clamp(std::round(desc.width * aspect), 1.0, 16.0 * max_side)), desc.height};
}

/// A pane's pan, zoom and comparison settings. All lengths on the screen are in framebuffer pixels.
struct View {
  static constexpr double min_zoom = 1.0 / 64;
  static constexpr double max_zoom = 256;

  bool fit = true;
  double zoom = 1;
  Point centre{0.5, 0.5};  ///< The point at the centre of the panel, in normalised picture coordinates.
  Versus versus = Versus::off;
  double gain = 10;      ///< The factor by which the difference image is amplified.
  double wipe_at = 0.5;  ///< The position of the wipe, as a fraction of the panel's width.
  Vectors vectors = Vectors::colours;
  double vector_range = 10;  ///< The vector length that is drawn with the full colour or the longest arrow.

  bool placed_like(const View& other) const { return fit == other.fit && zoom == other.zoom && centre == other.centre; }

  View placed(double new_zoom, Point new_centre) const {
    View view = *this;
    view.fit = false;
    view.zoom = new_zoom;
    view.centre = new_centre;
    return view;
  }

  /// Returns the size of the part of the pane that one picture occupies. The other functions take this as `panel`.
  Size room(Size panel) const {
    return versus == Versus::side_by_side ? Size{std::max(panel.width / 2, 1), panel.height} : panel;
  }

  /// Returns the panel column at which the comparison image, which is drawn on the left, ends.
  int split(Size panel) const {
    return versus == Versus::wipe ? static_cast<int>(wipe_at * panel.width) : panel.width - room(panel).width;
  }

  /// Returns a view that is centred on `pixel` and zoomed in far enough to point at it.
  View focused(Pixel pixel, const ImageDesc& image) const {
    return placed(std::max(fit ? 0 : zoom, 16.0), {(pixel.x + 0.5) / image.width, (pixel.y + 0.5) / image.height});
  }

  /// Returns this view with `zoom` and `centre` computed if `fit` is set.
  View resolved(Size picture, Size panel) const {
    if (!fit) return *this;
    return placed(std::min(fitting_zoom(picture, panel), max_zoom), {0.5, 0.5});
  }

  static double fitting_zoom(Size picture, Size panel) {
    return std::min(1.0 * panel.width / picture.width, 1.0 * panel.height / picture.height);
  }

  /// Returns where a resolved view puts the picture's top left corner. It is rounded to whole pixels, so 1:1 is exact.
  Point origin(Size picture, Size panel) const {
    return {std::round(panel.width / 2.0 - centre.x * picture.width * zoom),
            std::round(panel.height / 2.0 - centre.y * picture.height * zoom)};
  }

  /// Returns this resolved view panned by `by`. The picture cannot leave the panel.
  View panned(Point by, Size picture) const {
    const Point moved{std::clamp(centre.x - by.x / (picture.width * zoom), 0.0, 1.0),
                      std::clamp(centre.y - by.y / (picture.height * zoom), 0.0, 1.0)};
    return placed(zoom, moved);
  }

  /// Returns this resolved view at a new zoom. The point at offset `about` from the panel's centre stays fixed.
  View zoomed(double new_zoom, Point about, Size picture) const {
    View view = *this;
    view.zoom = std::clamp(new_zoom, std::min(min_zoom, zoom), max_zoom);
    const double slip = 1 - view.zoom / zoom;
    return view.panned({about.x * slip, about.y * slip}, picture);
  }

  bool operator==(const View&) const = default;
};

}  // namespace tt
