#include "app/viewer/canvas.hpp"

namespace tt {
namespace {

constexpr float backdrop = 18.0F / 255;
constexpr int table_unit = 1;

}  // namespace

void Canvas::draw(const Content& content) {
  if (drawn_ == content) return;
  shader_.aim_at({&fit(target_, {content.size.width, content.size.height, {Sample::u8, 3}})});
  if (content.picture && (!drawn_ || drawn_->picture != content.picture)) load_table(content.picture->display_table);
  drawn_ = content;
  if (content.result.texture == nullptr) {
    glClearColor(backdrop, backdrop, backdrop, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return;
  }
  const int split = content.view.wipe ? static_cast<int>(content.view.wipe_at * content.size.width) : 0;
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, split, content.size.height);
  if (split > 0) draw_picture(content.source, content);
  glScissor(split, 0, content.size.width - split, content.size.height);
  draw_picture(content.result, content);
  glDisable(GL_SCISSOR_TEST);
}

// It stays bound, as nothing else uses a 3D texture or this unit.
void Canvas::load_table(const std::vector<float>& table) {
  if (table.empty()) return;
  constexpr int side = Profile::table_side;
  glGenTextures(1, table_.out());
  glActiveTexture(GL_TEXTURE0 + table_unit);
  glBindTexture(GL_TEXTURE_3D, table_.get());
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB32F, side, side, side, 0, GL_RGB, GL_FLOAT, table.data());
  glActiveTexture(GL_TEXTURE0);
}

void Canvas::draw_picture(const Shown& picture, const Content& content) const {
  const ImageDesc& desc = picture.desc;
  const bool profiled =
      content.picture && !content.picture->display_table.empty() && content.picture->profile->suits(desc);
  const Size size = displayed_size(desc, content.pixel_aspect);
  const View view = content.view.resolved(size, content.size);
  const Point origin = view.origin(size, content.size);
  const double zoom = view.zoom * picture.step;
  glBindTexture(GL_TEXTURE_2D, picture.texture->name());
  glUniform2f(shader_.uniform("origin"), static_cast<float>(origin.x), static_cast<float>(origin.y));
  glUniform2f(shader_.uniform("zoom"), static_cast<float>(zoom * size.width / desc.width), static_cast<float>(zoom));
  glUniform1i(shader_.uniform("vectors"), static_cast<int>(holds_vectors(desc) ? view.vectors : Vectors::channels));
  glUniform1f(shader_.uniform("vector_range"), static_cast<float>(view.vector_range));
  glUniform1i(shader_.uniform("profile"), table_unit);
  glUniform1i(shader_.uniform("profiled"), static_cast<int>(profiled));
  glUniform1i(shader_.uniform("lanes"), static_cast<int>(desc.lanes()));
  glUniform1i(shader_.uniform("linear"), static_cast<int>(desc.linear));
  glUniform1i(shader_.uniform("premultiplied"), static_cast<int>(desc.alpha == Alpha::premultiplied));
  glUniform3f(shader_.uniform("backdrop"), backdrop, backdrop, backdrop);
  Shader::draw();
}

void Canvas::present(const Area& area, Size window) const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, shader_.framebuffer());
  // A window's first row is its bottom one. This is the only flip on the way to the screen.
  const int top = window.height - area.y;
  glBlitFramebuffer(0, 0, area.size.width, area.size.height, area.x, top, area.x + area.size.width,
                    top - area.size.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

}  // namespace tt
