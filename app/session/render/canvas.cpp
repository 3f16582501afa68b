#include "app/session/render/canvas.hpp"

#include <algorithm>

namespace tt {
namespace {

constexpr float backdrop = 18.0F / 255;
constexpr int ranges_unit = 2;

void clip_to(const Region& region) { glScissor(region.x, region.y, region.width, region.height); }

void clear() {
  glClearColor(backdrop, backdrop, backdrop, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

void Canvas::draw(const Content& content) {
  const auto area_of = [](const PaneContent& pane) { return pane.layout.area; };
  const bool same_frame = drawn_ && drawn_->size == content.size && drawn_->line_scale == content.line_scale &&
                          std::ranges::equal(drawn_->panes, content.panes, {}, area_of, area_of);
  if (same_frame && drawn_->panes == content.panes) return;
  const std::vector<PaneContent> before = same_frame ? std::move(drawn_->panes) : std::vector<PaneContent>();
  drawn_.reset();
  shader_.aim_at({&fit(target_, {content.size.width, content.size.height, {Sample::u8, 3}})});
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
  if (!same_frame) clear();
  drawn_ = content;
  glEnable(GL_SCISSOR_TEST);
  for (std::size_t i = 0; i < content.panes.size(); ++i) {
    if (!same_frame || before[i] != content.panes[i]) draw_pane(content.panes[i], content);
  }
  glDisable(GL_SCISSOR_TEST);
}

void Canvas::draw_pane(const PaneContent& pane, const Content& content) {
  const PaneLayout& layout = pane.layout;
  if (pane.shown.texture == nullptr) {
    clip_to(layout.area);
    clear();
    return;
  }
  const Shown& other = pane.other.texture != nullptr ? pane.other : pane.shown;
  const Shown& own =
      layout.view.versus == Versus::difference && pane.difference.texture != nullptr ? pane.difference : pane.shown;
  for (const bool of_other : {true, false}) {
    const Shown& picture = of_other ? other : own;
    const Size size = layout.grid ? layout.picture : size_of(picture.desc);
    const Projection projection = layout.project(size, of_other);
    if (projection.clip.width == 0) continue;
    clip_to(projection.clip);
    draw_picture(picture, pane, projection);
    for (const OverlayContent& overlay : pane.overlays)
      overlays_.paint(overlay, projection, size, content.size, content.line_scale);
  }
}

void Canvas::draw_picture(const Shown& picture, const PaneContent& pane, const Projection& projection) {
  shader_.use();
  set_display(pane.display, picture.desc);
  set_image(picture, pane);
  set_sheet(pane);
  set_projection(shader_, {projection.origin, {projection.pixel.x * picture.step, projection.pixel.y * picture.step}});
  if (!bilinear_) {
    glGenSamplers(1, bilinear_.out());
    glSamplerParameteri(bilinear_.get(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      glSamplerParameteri(bilinear_.get(), axis, GL_CLAMP_TO_EDGE);
  }
  glBindSampler(0, bilinear_.get());
  Shader::draw();
  glBindSampler(0, 0);
}

void Canvas::set_display(const Display& display, const ImageDesc& desc) const {
  const double span = display.high != display.low ? display.high - display.low : 1;
  glUniform1f(shader_.uniform("exposure"), static_cast<float>(std::exp2(display.stops)));
  glUniform2f(shader_.uniform("range"), static_cast<float>(display.low), static_cast<float>(1 / span));
  glUniform1i(shader_.uniform("marks"), static_cast<int>(display.marks));
  glUniform1i(shader_.uniform("false_colour"), static_cast<int>(display.palette >= 0));
  glUniform1f(shader_.uniform("label_unit"),
              display.palette == Display::categorical ? label_unit(desc.format.sample) : 0);
  // Integers cannot go beyond their ends, so those count as clipped.
  float margin = is_float(desc.format.sample) ? -1e-6F : 1e-6F;
  if (!display.clipping) margin = -INFINITY;
  glUniform2f(shader_.uniform("unclipped"), margin, 1 - margin);
  glUniform3f(shader_.uniform("backdrop"), backdrop, backdrop, backdrop);
  if (display.palette >= 0) set_palette(shader_, display.palette);
}

void Canvas::set_image(const Shown& picture, const PaneContent& pane) {
  const ImageDesc& desc = picture.desc;
  const View& view = pane.layout.view;
  const Display& display = pane.display;
  const bool subtracts = picture == pane.difference;
  const bool colours = !subtracts && display.channel < 0 && display.palette < 0;
  const bool gap_of_alpha =
      subtracts && display.channel == 1 && pane.shown.desc.alpha != Alpha::none && pane.shown.desc.format.channels == 2;
  Vectors vectors = colours && desc.holds_vectors() ? view.vectors : Vectors::channels;
  if (pane.layout.grid) vectors = std::min(vectors, Vectors::colours);
  shader_.bind("picture", 0, *picture.texture);
  glUniform1i(shader_.uniform("channel"), gap_of_alpha ? 3 : display.channel);
  glUniform1i(shader_.uniform("lanes"), static_cast<int>(desc.lanes()));
  glUniform1i(shader_.uniform("premultiplied"), static_cast<int>(desc.alpha == Alpha::premultiplied));
  glUniform1f(shader_.uniform("gain"), subtracts ? static_cast<float>(view.gain) : 0);
  glUniform1i(shader_.uniform("vectors"), static_cast<int>(vectors));
  glUniform1f(shader_.uniform("vector_range"), static_cast<float>(view.vector_range));
  const bool mixes = colours_.set(shader_, colours ? desc.colour : plain_data);
  glUniform1i(shader_.uniform("linear"), static_cast<int>(desc.colour.linear() && display.palette < 0));
  const bool own_range = display.stops == 0 && display.low == 0 && display.high == 1;
  glUniform1i(shader_.uniform("unchanged"),
              static_cast<int>(own_range && !is_float(desc.format.sample) && !pane.layout.grid));
  const bool hides_no_nan = desc.lanes() != Lanes::four || !is_float(desc.format.sample);
  glUniform1i(shader_.uniform("plain"),
              static_cast<int>(colours && !mixes && !display.clipping && !desc.transparent() &&
                               vectors == Vectors::channels && hides_no_nan));
}

void Canvas::set_sheet(const PaneContent& pane) const {
  const std::optional<SheetGrid>& grid = pane.layout.grid;
  glUniform1i(shader_.uniform("tiles"), grid ? grid->sheet.count : 0);
  shader_.bind("tile_ranges", ranges_unit, grid ? *pane.tile_ranges : *pane.shown.texture);
  if (!grid) return;
  glUniform2i(shader_.uniform("tile_size"), grid->sheet.tile_width(), grid->sheet.tile_height());
  glUniform1i(shader_.uniform("gap"), grid->gap);
  glUniform2i(shader_.uniform("columns"), grid->columns, grid->sheet.columns);
  glUniform1i(shader_.uniform("own_ranges"), static_cast<int>(pane.display.tile_ranges));
  glUniform1i(shader_.uniform("centred"), static_cast<int>(pane.display.palette == Display::diverging));
}

void Canvas::present(const Area& area, Size window, GLuint framebuffer) const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glDisable(GL_SCISSOR_TEST);  // A failed `draw` may have left it on.
  if (!drawn_) {
    clear();
    return;
  }
  glBindFramebuffer(GL_READ_FRAMEBUFFER, shader_.framebuffer());
  // A window's first row is its bottom one. This is the only flip on the way to the screen.
  const int top = window.height - area.y;
  glBlitFramebuffer(0, 0, area.size.width, area.size.height, area.x, top, area.x + area.size.width,
                    top - area.size.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
}

}  // namespace tt
