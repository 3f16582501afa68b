#include "app/session/render/overlay_painter.hpp"

#include "kernels/filters/channels/colormap.hpp"

namespace tt {
namespace {

constexpr int extra_unit = 2;
constexpr double arrow_spacing = 24;  ///< At least, in pixels of a screen of the usual density.

/// Half a line's width. Points shrink as they crowd, so that they do not hide the picture.
double radius_of(const OverlayContent& overlay, const Projection& projection, double line_scale) {
  if (overlay.role == Role::flow) return 0.6 * line_scale;
  if (overlay.role != Role::points) return std::round(2 * line_scale) / 2;
  const double area = overlay.extent.width * projection.pixel.x * overlay.extent.height * projection.pixel.y;
  return std::clamp(std::sqrt(area / overlay.count) / 6, 0.75, 3 * line_scale);
}

/// Sets the grid of those arrows that start in view, and returns their number.
int aim_arrows(const Shader& shader, const OverlayContent& overlay, const Projection& projection, double line_scale) {
  const double finest = std::min(projection.pixel.x, projection.pixel.y);
  const auto spacing = static_cast<int>(
      std::clamp(std::exp2(std::ceil(std::log2(arrow_spacing * line_scale / finest))), 1.0, 1.0 * max_side));
  const Region seen = projection.seen().inside(overlay.values->desc());
  if (seen.pixels() == 0) return 0;
  const Region cells = Region::between({seen.x / spacing, seen.y / spacing},
                                       {(seen.x + seen.width - 1) / spacing, (seen.y + seen.height - 1) / spacing});
  glUniform2i(shader.uniform("first_arrow"), cells.x, cells.y);
  glUniform1i(shader.uniform("arrow_columns"), cells.width);
  glUniform1i(shader.uniform("spacing"), spacing);
  glUniform1f(shader.uniform("arrow_scale"), static_cast<float>(overlay.scale));
  return static_cast<int>(cells.pixels());
}

}  // namespace

void set_projection(const Shader& shader, const Projection& projection) {
  glUniform2f(shader.uniform("origin"), static_cast<float>(projection.origin.x),
              static_cast<float>(projection.origin.y));
  glUniform2f(shader.uniform("zoom"), static_cast<float>(projection.pixel.x), static_cast<float>(projection.pixel.y));
}

void set_palette(const Shader& shader, int palette) {
  glUniform1uiv(shader.uniform("palette"), Colormap::knots, Colormap{static_cast<Colormap::Map>(palette)}.colours());
}

void OverlayPainter::paint(const OverlayContent& overlay, const Projection& projection, Size picture, Size target,
                           double line_scale) {
  const Projection own =
      projection.stretched(picture, is_table(overlay.role) ? overlay.extent : size_of(overlay.values->desc()));
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  overlay.role <= Role::heatmap ? paint_image(overlay, own, line_scale)
                                : paint_shapes(overlay, own, target, line_scale);
  glDisable(GL_BLEND);
}

void OverlayPainter::paint_image(const OverlayContent& overlay, const Projection& projection, double line_scale) {
  const Shader& shader = images_ ? *images_ : images_.emplace("shaders/overlay.frag");
  const Format format = overlay.values->desc().format;
  const bool is_mask = overlay.role == Role::mask;
  const auto [low, high] = overlay.range.value_or(std::array{0.0, 1.0});
  shader.use();
  shader.bind("values", 0, *overlay.values);
  shader.bind("ranges", extra_unit, is_mask ? *overlay.values : *overlay.extra);
  set_projection(shader, projection);
  set_palette(shader, is_mask ? Display::categorical : heat_palette);
  glUniform1f(shader.uniform("opacity"), static_cast<float>(overlay.opacity));
  glUniform1i(shader.uniform("is_mask"), static_cast<int>(is_mask));
  glUniform1i(shader.uniform("coloured"), static_cast<int>(format.channels > 2));
  glUniform1f(shader.uniform("label_unit"), label_unit(format.sample));
  glUniform1f(shader.uniform("first_label"), overlay.draws_zero ? 0 : 1);
  glUniform1f(shader.uniform("outline"), overlay.outline ? static_cast<float>(std::round(2 * line_scale)) : 0);
  glUniform1i(shader.uniform("own_range"), static_cast<int>(!overlay.range));
  glUniform2f(shader.uniform("range"), static_cast<float>(low), static_cast<float>(high));
  Shader::draw();
}

void OverlayPainter::paint_shapes(const OverlayContent& overlay, const Projection& projection, Size target,
                                  double line_scale) {
  if (!shapes_) shapes_.emplace("shaders/shapes.frag", "shaders/shapes.vert");
  const Shader& shader = *shapes_;
  shader.use();
  shader.bind("coordinates", 0, *overlay.values);
  shader.bind("colours", extra_unit, overlay.extra != nullptr ? *overlay.extra : *overlay.values);
  set_projection(shader, projection);
  set_palette(shader, Display::categorical);
  glUniform1i(shader.uniform("role"), static_cast<int>(overlay.role));
  glUniform1i(shader.uniform("plain_colour"), overlay.extra != nullptr ? -1 : overlay.plain_colour);
  glUniform2f(shader.uniform("target_size"), static_cast<float>(target.width), static_cast<float>(target.height));
  glUniform1f(shader.uniform("radius"), static_cast<float>(radius_of(overlay, projection, line_scale)));
  const int count = overlay.role == Role::flow ? aim_arrows(shader, overlay, projection, line_scale) : overlay.count;
  glEnable(GL_PROGRAM_POINT_SIZE);
  if (overlay.role == Role::points) {
    glDrawArrays(GL_POINTS, 0, count);
  } else {
    glDrawArrays(GL_TRIANGLES, 0, count * (overlay.role == Role::boxes ? 24 : 6));
  }
  check_gl("draw an overlay");
}

}  // namespace tt
