#pragma once

#include <optional>

#include "app/session/render/pane_layout.hpp"
#include "app/session/render/shader.hpp"

namespace tt {

/// One overlay's textures, and how to draw them.
struct OverlayContent {
  Role role = Role::mask;
  ContentId content = 0;
  const GlTexture* values = nullptr;  ///< Its image, or a table's coordinates.
  const GlTexture* extra = nullptr;   ///< A heat map's ranges, or a table's colours if it has any.
  Size extent;                        ///< The size of the picture whose pixels a table's coordinates count.
  int count = 0;                      ///< Of a table's shapes.
  int plain_colour = 0;
  std::optional<std::array<double, 2>> range;
  bool draws_zero = false;
  bool outline = false;
  double opacity = 1;
  double scale = 1;

  bool operator==(const OverlayContent&) const = default;
};

/// What a value of 1 stands for where values are labels.
constexpr float label_unit(Sample sample) {
  if (is_float(sample)) return 1;
  return sample == Sample::u8 ? 255 : 65535;
}

/// The palette of heat maps, as a place in `palette_names`.
inline constexpr int heat_palette = 3;

/// Blends overlays into the bound framebuffer. Text is the host's to draw.
class OverlayPainter {
 public:
  /// `picture` is the size of the image that `projection` is of, and `line_scale` the screen's density.
  void paint(const OverlayContent& overlay, const Projection& projection, Size picture, Size target, double line_scale);

 private:
  void paint_image(const OverlayContent& overlay, const Projection& projection, double line_scale);
  void paint_shapes(const OverlayContent& overlay, const Projection& projection, Size target, double line_scale);

  std::optional<Shader> images_;  // Each is compiled at its first use.
  std::optional<Shader> shapes_;
};

/// Sets `origin` and `zoom`, as all the picture's shaders have them.
void set_projection(const Shader& shader, const Projection& projection);
void set_palette(const Shader& shader, int palette);

}  // namespace tt
