#include "app/session/output/shot_reader.hpp"

#include "app/common/result_metadata.hpp"
#include "app/session/render/render_target.hpp"
#include "core/error.hpp"

namespace tt {
namespace {

/// Text is as large in a screenshot of this width as on the screen, and grows with wider ones.
constexpr int usual_width = 2000;

void refuse_without_result(const PaneImages& pane) {
  const std::string cause = pane.request.waiting ? pane.request.warning : pane.error();
  if (!cause.empty()) throw Error("there is no result to save: {}", cause);
}

}  // namespace

void ShotReader::read(Shot shot, const Saver::Job& job, const Workspace& workspace, const WindowLook& look) {
  const Document& document = job->document;
  if (shot == Shot::result || (!shows_ui(shot) && document.panes.size() == 1))
    refuse_without_result(workspace.active());
  if (shot == Shot::result) {
    read_result(job, workspace.active());
    return;
  }
  const WorkspaceStatus status{workspace.status(document), look.timeline, look.flickers_to_other};
  if (shot == Shot::workspace) {
    read_workspace(job, workspace, status, look);
    return;
  }

  const std::vector<PaneLayout> layouts =
      lay_out(document, status.shapes(), look.picture_area.size, look.caption_height);
  Canvas::Content content = workspace.content(document, layouts, look.flickers_to_other);
  content.size = look.picture_area.size;
  content.line_scale = look.line_scale;
  canvas_.draw(content);
  if (shot == Shot::view) {
    saver_.read(job, *canvas_.texture());
    return;
  }
  const RenderTarget window(look.size);
  canvas_.present(look.picture_area, look.size, window.name());
  annotate_({document, status, layouts, look.picture_area, look.size});
  look.draw_ui();
  read_bound(shot, job, look);
}

void ShotReader::read_result(const Saver::Job& job, const PaneImages& pane) {
  Document& document = job->document;
  document.preset = document.preset_of(document.pane());
  if (const SourceSpec& source = document.source(); source.kind == SourceSpec::Kind::video && !source.is_animation())
    job->colour = ColourPolicy::from_video;
  const Shown& result = pane.evaluator.result();
  const std::shared_ptr<const Picture>& picture = pane.request.picture;
  job->metadata = picture ? result_metadata(*picture, document.preset.stack, result.desc)
                          : Metadata{.pixel_aspect = pane.request.pixel_aspect};
  job->inputs = pane.evaluator.result_inputs();
  job->mode = pane.evaluator.mode();
  if (picture) job->bare_four_channels = picture->bare_four_channels;
  if (result.whole != nullptr) {
    job->frame = *result.whole;
  } else {
    saver_.read(job, *result.texture);
  }
}

void ShotReader::read_workspace(const Saver::Job& job, const Workspace& workspace, const WorkspaceStatus& status,
                                const WindowLook& look) {
  const Document& document = job->document;
  const auto laid_out = [&](int magnification) {
    return lay_out_whole(document, status.shapes(), look.picture_area.size, magnification * look.caption_height,
                         largest_texture_side());
  };
  const int magnification =
      std::max(static_cast<int>(std::lround(laid_out(1).second.width / look.line_scale / usual_width)), 1);
  const auto [layouts, size] = laid_out(magnification);
  Canvas::Content content = workspace.content(document, layouts, false);
  content.size = size;
  content.line_scale = magnification * look.line_scale;
  canvas_.draw(content);
  const RenderTarget shot(size);
  canvas_.present({.size = size}, size, shot.name());
  annotate_({document, {status.panes, status.timeline}, layouts, {.size = size}, size, 1.0 * magnification, false});
  saver_.read_framebuffer(job, size, {0, 0, size.width, size.height});
}

void ShotReader::read_window(Shot shot, const Saver::Job& job, const WindowLook& look) {
  glBindFramebuffer(GL_FRAMEBUFFER, look.framebuffer);
  read_bound(shot, job, look);
}

void ShotReader::read_bound(Shot shot, const Saver::Job& job, const WindowLook& look) {
  const Area area = shot == Shot::window ? Area{.size = look.size} : look.picture_area;
  saver_.read_framebuffer(job, look.size, {area.x, area.y, area.size.width, area.size.height});
}

}  // namespace tt
