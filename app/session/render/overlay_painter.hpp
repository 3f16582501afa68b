#pragma once

#include <optional>

#include "app/session/render/pane_layout.hpp"
#include "app/session/render/shader.hpp"

namespace tt {

/// One overlay's textures, and how to draw them.
struct OverlayContent {
  Role role = Role::mask;
  ContentId content = 0;
  const GlTexture* values = nullptr;  ///< The overlay's image, or the coordinates of a table of shapes.
  const GlTexture* extra = nullptr;   ///< A heat map's value ranges, or the shapes' colours if they have any.
  Size extent;                        ///< The size of the picture in whose pixels the shapes' coordinates are given.
  int count = 0;                      ///< The number of shapes.
  int plain_colour = 0;
  std::optional<std::array<double, 2>> range;
  bool draws_zero = false;
  bool outline = false;
  double opacity = 1;
  double scale = 1;

  bool operator==(const OverlayContent&) const = default;
};

/// Returns the label that a normalised value of 1 represents in an image of this sample type.
constexpr float label_unit(Sample sample) {
  if (is_float(sample)) return 1;
  return sample == Sample::u8 ? 255 : 65535;
}

/// The colour map of heat maps, as an index into `palette_names`.
inline constexpr int heat_palette = 3;

/// Blends overlays into the bound framebuffer. The host draws their text.
class OverlayPainter {
 public:
  /// Draws one overlay. `picture` is the size of the image that `projection` maps, and `line_scale` is the screen's
  /// HiDPI scale factor.
  void paint(const OverlayContent& overlay, const Projection& projection, Size picture, Size target, double line_scale);

 private:
  void paint_image(const OverlayContent& overlay, const Projection& projection, double line_scale);
  void paint_shapes(const OverlayContent& overlay, const Projection& projection, Size target, double line_scale);

  std::optional<Shader> images_;  // Each shader is compiled on first use.
  std::optional<Shader> shapes_;
};

/// Sets the `origin` and `zoom` uniforms, which all the picture shaders share.
void set_projection(const Shader& shader, const Projection& projection);
void set_palette(const Shader& shader, int palette);

}  // namespace tt
