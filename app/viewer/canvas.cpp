#include "app/viewer/canvas.hpp"

namespace tt {
namespace {

constexpr float backdrop = 18.0F / 255;

}  // namespace

Colormap palette_of(const Display& display) { return {static_cast<Colormap::Map>(display.palette)}; }

void Canvas::draw(const Content& content) {
  if (drawn_ == content) return;
  drawn_.reset();
  shader_.aim_at({&fit(target_, {content.size.width, content.size.height, {Sample::u8, 3}})});
  drawn_ = content;
  if (content.shown.texture == nullptr) {
    glClearColor(backdrop, backdrop, backdrop, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return;
  }
  const View& view = content.view;
  const int pane_left = content.size.width - view.pane(content.size).width;
  const int split = view.split(content.size);
  set_display(view.display);
  glEnable(GL_SCISSOR_TEST);
  if (split > 0) draw_picture(content.other.texture != nullptr ? content.other : content.shown, content, 0, split, 0);
  const bool subtracts = view.versus == Versus::difference && content.gaps.texture != nullptr;
  draw_picture(subtracts ? content.gaps : content.shown, content, split, content.size.width, pane_left);
  glDisable(GL_SCISSOR_TEST);
}

void Canvas::set_display(const Display& display) const {
  const double span = display.high != display.low ? display.high - display.low : 1;
  glUniform1f(shader_.uniform("exposure"), static_cast<float>(std::exp2(display.stops)));
  glUniform2f(shader_.uniform("range"), static_cast<float>(display.low), static_cast<float>(1 / span));
  glUniform1i(shader_.uniform("marks"), static_cast<int>(display.marks));
  glUniform1i(shader_.uniform("false_colour"), static_cast<int>(display.palette >= 0));
  glUniform3f(shader_.uniform("backdrop"), backdrop, backdrop, backdrop);
  if (display.palette >= 0) glUniform1uiv(shader_.uniform("palette"), Colormap::knots, palette_of(display).colours());
}

void Canvas::set_image(const Shown& picture, const Content& content) const {
  const ImageDesc& desc = picture.desc;
  const bool subtracts = picture == content.gaps;
  const Display& display = content.view.display;
  const bool colours = !subtracts && display.channel < 0 && display.palette < 0;
  const bool gap_of_alpha = subtracts && display.channel == 1 && content.shown.desc.alpha != Alpha::none &&
                            content.shown.desc.format.channels == 2;
  shader_.bind("picture", 0, *picture.texture);
  glUniform1i(shader_.uniform("channel"), gap_of_alpha ? 3 : display.channel);
  glUniform1i(shader_.uniform("lanes"), static_cast<int>(desc.lanes()));
  glUniform1i(shader_.uniform("premultiplied"), static_cast<int>(desc.alpha == Alpha::premultiplied));
  glUniform1f(shader_.uniform("gain"), subtracts ? static_cast<float>(content.view.gain) : 0);
  glUniform1i(shader_.uniform("vectors"),
              static_cast<int>(colours && desc.holds_vectors() ? content.view.vectors : Vectors::channels));
  glUniform1f(shader_.uniform("vector_range"), static_cast<float>(content.view.vector_range));
  colours_.set(shader_, colours ? desc.colour : plain_data);
  glUniform1i(shader_.uniform("linear"), static_cast<int>(desc.colour.linear() && display.palette < 0));
}

void Canvas::draw_picture(const Shown& picture, const Content& content, int left, int right, int pane_left) const {
  const Size pane = content.view.pane(content.size);
  const Size size = displayed_size(picture.desc, content.pixel_aspect);
  const View view = content.view.resolved(size, pane);
  const Point origin = view.origin(size, pane);
  const double zoom = view.zoom * picture.step;
  set_image(picture, content);
  glUniform2f(shader_.uniform("origin"), static_cast<float>(origin.x + pane_left), static_cast<float>(origin.y));
  glUniform2f(shader_.uniform("zoom"), static_cast<float>(zoom * size.width / picture.desc.width),
              static_cast<float>(zoom));
  glScissor(left, 0, right - left, content.size.height);
  Shader::draw();
}

void Canvas::present(const Area& area, Size window, GLuint framebuffer) const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glDisable(GL_SCISSOR_TEST);  // A failed `draw` may have left it on.
  if (!drawn_) {
    glClearColor(backdrop, backdrop, backdrop, 1);
    glClear(GL_COLOR_BUFFER_BIT);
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
