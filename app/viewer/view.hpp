#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/format_table.hpp"

namespace tt {

struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

/// Ways to show two channels of floats, such as flow. They are in the order of shaders/picture.frag.
enum class Vectors : std::uint8_t { channels, colours, arrows };

inline bool holds_vectors(const ImageDesc& desc) { return desc.lanes() == Lanes::pair && is_float(desc.format.sample); }

/// The size that a `View` takes a picture to have, if its pixels are `aspect` times as wide as they are high.
inline Size displayed_size(const ImageDesc& desc, double aspect) {
  return {static_cast<int>(std::clamp(std::round(desc.width * aspect), 1.0, 16.0 * max_side)), desc.height};
}

/// How the picture lies in its panel. All lengths on the screen are framebuffer pixels.
struct View {
  static constexpr double min_zoom = 1.0 / 64;
  static constexpr double max_zoom = 256;

  bool fit = true;
  double zoom = 1;
  Point centre{0.5, 0.5};  ///< The point in the middle of the panel, in fractions of the picture.
  bool wipe = false;
  double wipe_at = 0.5;  ///< In fractions of the panel's width.
  Vectors vectors = Vectors::colours;
  double vector_range = 10;  ///< The length that gets the full colour, or the longest arrow.

  View placed(double new_zoom, Point new_centre) const {
    View view = *this;
    view.fit = false;
    view.zoom = new_zoom;
    view.centre = new_centre;
    return view;
  }

  /// The same view, with `zoom` and `centre` worked out if it is fitted.
  View resolved(Size picture, Size panel) const {
    if (!fit) return *this;
    const double fitting = std::min(1.0 * panel.width / picture.width, 1.0 * panel.height / picture.height);
    return placed(std::min(fitting, max_zoom), {0.5, 0.5});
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
