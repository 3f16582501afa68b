#include "app/viewer/shot_reader.hpp"

#include "app/result_metadata.hpp"
#include "app/viewer/inspector.hpp"
#include "core/error.hpp"

namespace tt {

void ShotReader::read(Shot shot, const Saver::Job& job, const ShotSubject& subject, const WindowLook& look) {
  if (!shows_ui(shot) && !subject.no_result.empty()) throw Error("there is no result to save: {}", subject.no_result);
  if (shot == Shot::result) {
    if (const SourceSpec& source = job->document.source();
        source.kind == SourceSpec::Kind::video && !source.is_animation())
      job->colour = ColourPolicy::from_video;
    job->metadata = subject.picture
                        ? result_metadata(*subject.picture, job->document.preset.stack, subject.evaluator.result().desc)
                        : Metadata{.pixel_aspect = subject.pixel_aspect};
    job->inputs = subject.evaluator.loaded_inputs();
    job->mode = subject.evaluator.mode();
    if (subject.picture) job->bare_four_channels = subject.picture->bare_four_channels;
    if (const Shown& result = subject.evaluator.result(); result.whole != nullptr) {
      job->frame = *result.whole;
    } else {
      saver_.read(job, *result.texture);
    }
    return;
  }

  Canvas::Content content = canvas_content(job->document, subject.evaluator, subject.picture, look.flickers_to_other);
  content.size = look.picture_area.size;
  content.pixel_aspect = subject.pixel_aspect;
  canvas_.draw(content);
  if (shot == Shot::view) {
    saver_.read(job, *canvas_.texture());
    return;
  }

  const GlTexture window({look.size.width, look.size.height, {Sample::u8, 3}});
  Handle<GLuint, delete_framebuffer> framebuffer;
  glGenFramebuffers(1, framebuffer.out());
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.get());
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, window.name(), 0);
  glClear(GL_COLOR_BUFFER_BIT);
  canvas_.present(look.picture_area, look.size, framebuffer.get());
  look.draw_ui();
  read_bound(shot, job, look);
}

void ShotReader::read_window(Shot shot, const Saver::Job& job, const WindowLook& look) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  read_bound(shot, job, look);
}

void ShotReader::read_bound(Shot shot, const Saver::Job& job, const WindowLook& look) {
  const Area area = shot == Shot::window ? Area{.size = look.size} : look.picture_area;
  saver_.read_framebuffer(job, look.size, {area.x, area.y, area.size.width, area.size.height});
}

}  // namespace tt
