#include "app/session/session.hpp"

#include <algorithm>

#include "app/common/report.hpp"
#include "core/error.hpp"
#include "interop/mapping.hpp"

namespace tt {
namespace {

bool shows_received(const Document& document) {
  return std::ranges::any_of(
      document.panes, [&](const Pane& pane) { return document.source_of(pane).kind == SourceSpec::Kind::received; });
}

bool flickers(const Pane& pane) { return pane.view.versus == Versus::flicker; }

}  // namespace

Session::Session(Host& host, SessionOptions options, const Handover& start, const std::function<CudaStatus()>& cuda)
    : host_(host),
      options_(std::move(options)),
      document_(start.document),
      viewport_{.panels = start.panels},
      kernels_(tasks_, kernel_watcher_, document_, start, {options_.mode, unattended(), wake_}),
      files_(tasks_, saver_, document_,
             {.ask_for_path = std::bind_front(&Host::ask_for_path, &host_),
              .execute = std::bind_front(&Session::execute, this),
              .prompt_for_path = std::bind_front(&Host::prompt_for_path, &host_),
              .begin_saving_result = [this] { return begin_shot(Shot::result); },
              .begin_export = [this] { return begin_export(); },
              .tell = teller(Tone::news),
              .settings_changed = [this](const Settings& settings) { status_.settings = settings; }}) {
  if (const Source& first = document_.source(); !first.is_time_varying() && first.kind != SourceSpec::Kind::received)
    sources_.pictures.get(first.name);  // It loads while CUDA starts.
  const CudaStatus found = cuda();
  status_.mode = choose_mode(options_.mode, found, probe_interop);
  const Mode mode = status_.mode.mode;
  status_.device = mode == Mode::cpu ? "" : found.device;
  if (mode == Mode::cuda_interop) sources_.playback.decoding = Decoding::on_gpu;
  kernels_.aim_at(mode == Mode::cpu ? 0 : found.capability);
  // A session that leaves after one picture would wait for the compiler, and never run its kernels.
  const bool one_picture = unattended() && options_.frames.value_or(1) == 1;
  workspace_ = std::make_unique<Workspace>(mode, wake_, one_picture ? Generation::never : Generation::in_background);
  thumbnails_ = std::make_unique<Thumbnails>(tasks_, mode);
  if (!unattended() || shows_received(document_)) sources_.inbox.listen(mode == Mode::cuda_interop);
  if (!unattended()) greet(!start.guilty.empty());
  make_request();
}

void Session::greet(bool restarted) {
  if (!restarted && status_.mode.fallback) report_warning(status_.mode.notice());
  files_.remember(options_.given);
  tasks_.start([this](const std::stop_token& /*stop*/) {
    return [this, messages = clear_abandoned_drafts({})] {
      for (const std::string& message : messages) host_.notify(message, Tone::lasting_error);
    };
  });
  attempt([&] { recovery_.look_for_orphan(restarted); });
}

/// Runs `action`. If that fails, it reports the error and returns false.
bool Session::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    if (unattended()) throw;
    if (dynamic_cast<const ContextLost*>(&error) != nullptr) context_lost_ = true;
    host_.notify(message_of(error),
                 dynamic_cast<const SaveFailed*>(&error) != nullptr ? Tone::lasting_error : Tone::error);
    return false;
  }
}

std::function<void(const std::string&)> Session::teller(Tone tone) {
  return [this, tone](const std::string& message) { host_.notify(message, tone); };
}

void Session::follow_tasks() {
  if (!attempt([&] { saver_.update(); })) quitting_ = gives_up_saves_ = false;
  for (const auto& continuation : tasks_.take_continuations()) {
    if (!attempt(continuation)) quitting_ = gives_up_saves_ = false;
  }
}

bool Session::animating() const {
  return playing() &&
         workspace_->any([](const PaneImages& pane) { return pane.request.has_scene && pane.error().empty(); });
}

void Session::tick(const Viewport& viewport) {
  viewport_ = viewport;
  resting_ = viewport.hidden && !unattended() && !recording_.active() && !document_.inspection.stop_on_nan;
  ui_is_final_ = settled() && !sources_.playback.advancing() && !thumbnails_->pending();
  follow_tasks();
  const double now = host_.now();
  const std::optional<double> frame_before = std::exchange(last_frame_, now);
  const double elapsed = now - frame_before.value_or(now);
  workspace_->poll();
  const bool streams =
      sources_.playback.current() != nullptr || (shows_received(document_) && sources_.inbox.flowing());
  const bool animated = animating() || (streams && playing() && !unattended());
  const bool searching = nan_search_.follow(workspace_->active().evaluator, animated);
  attempt([&] { shots_.update(document_, workspace_, sources_.scene_time); });
  const bool held = searching || a_shot_needs_this_frame();
  advance_sources(now, held);
  if (animating() && !held)
    scene_time_ = unattended() ? frames_counted_ / Scene::frame_rate : scene_time_ + std::min(elapsed, 0.25);
  // Like any source, the scene moves on only once all panes are through.
  if (!workspace_->working_async()) sources_.scene_time = scene_time_;
  make_request();
  workspace_->run(sources_.scene_time);

  const bool new_picture = std::exchange(results_seen_, workspace_->results()) != workspace_->results();
  if (new_picture && !animated) frames_left_ = std::max(frames_left_, 2);
  if (animated && new_picture && last_picture_) status_.frame_times.note(now - *last_picture_);
  if (!animated && !slept_ && frame_before) status_.frame_times.note(elapsed);
  if (new_picture) last_picture_ = last_settled_ = now;
  if (!animated || resting_) last_picture_.reset();  // A pause is not a frame's time.
  update_status(now, animated);
}

/// New frames are taken only once the last ones are through, so that a slow stack is never cancelled by them.
void Session::advance_sources(double now, bool held) {
  const bool room = recording_.has_room();
  if (room) attempt([&] { record(now); });
  const bool ready = !workspace_->working_async() && !workspace_->awaits_layers() && room && !held;
  const bool every_frame = recording_.active() || document_.preset.stack.temporal() || document_.inspection.stop_on_nan;
  sources_.playback.update({playing() && !unattended(), document_.loop, document_.speed, every_frame}, now, ready);
  if (sources_.playback.finished() && document_.playing) execute(edit::Play{false});
  follow_inbox(ready);
}

void Session::follow_inbox(bool ready) {
  const Inbox::News news = sources_.inbox.update(document_.playing, ready);
  for (const std::string& logged_error : news.warnings) host_.notify(logged_error, Tone::error);
  for (const share::PictureMessage& picture : news.names) {
    const share::Purpose& purpose = picture.purpose;
    if (purpose.role == Role::picture) {
      execute(edit::Receive{picture.name});
    } else {
      execute(edit::ReceiveOverlay{{purpose.role, SourceSpec::received_as(picture.name).name, purpose.on}});
    }
  }
}

/// Of a file, each frame is recorded once. Of anything else, each new result.
void Session::record(double now) {
  if (!recording_.active() || workspace_->empty()) return;
  const PaneImages& pane = workspace_->active();
  const Shown& result = pane.evaluator.result();
  if (!pane.error().empty() || result.texture == nullptr || !pane.evaluator.settled() || pane.request.loading) return;
  const bool of_file = pane.request.plays && status_.position && !status_.position->motion.live;
  const Prefetcher::FrameSet* const step = of_file ? sources_.playback.current() : nullptr;
  const std::uint64_t revision = step != nullptr ? pane.request.request.source_frame : pane.evaluator.revision();
  if (std::exchange(recorded_revision_, revision) == revision) return;
  recording_.add(frame_of(result), step != nullptr ? std::optional(step->duration) : std::nullopt, now);
}

bool Session::a_shot_needs_this_frame() {
  const Playback& playback = sources_.playback;
  const bool has_frame =
      !playback.advancing() &&
      (playback.current() != nullptr || !workspace_->any([](const PaneImages& pane) { return pane.request.waiting; }));
  return shots_.requested() || (shots_.document() != nullptr && has_frame);
}

/// A save that waits goes before the present document.
void Session::make_request() {
  Document* const to_save = shots_.requested() ? nullptr : shots_.document();
  Stack* const stack = to_save != nullptr ? &to_save->preset.stack : nullptr;
  if (kernels_.update([&] { return host_.place(); }, viewport_.panels, recording_.active(), stack) && !unattended())
    recovery_.save_now(document_);
  if (shots_.requested()) return;
  workspace_->request(to_save != nullptr ? *to_save : document_, sources_, kernels_.state(), nan_search_.finding());
  if (to_save != nullptr && !sources_.playback.advancing() && !workspace_->loading() &&
      !workspace_->awaits_source_range())
    shots_.note_requested();
}

WindowLook Session::look() const {
  return {viewport_.window,     viewport_.picture_area, viewport_.caption_height,
          viewport_.line_scale, status_.timeline,       status_.flickers_to_other,
          framebuffer_};
}

void Session::draw(GLuint framebuffer) {
  framebuffer_ = framebuffer;
  const Area& area = viewport_.picture_area;
  const std::vector<PaneLayout> layouts = lay_out(document_, status_.shapes(), area.size, viewport_.caption_height);
  attempt([&] {
    Canvas::Content content = workspace_->content(document_, layouts, status_.flickers_to_other);
    content.size = area.size;
    content.line_scale = viewport_.line_scale;
    canvas_.draw(content);
  });
  canvas_.present(area, viewport_.window, framebuffer);
  host_.annotate({document_, status_, layouts, area, viewport_.window});
}

void Session::finish_frame() {
  attempt([] { check_gl("draw the window"); });
  if (unattended() && ui_is_final_ && !quitting_) count_frame();
  if (shots_.take(*workspace_, look())) frames_left_ = std::max(frames_left_, 2);
  const std::string saving = shots_.announce(document_, host_.now());
  if (std::exchange(status_.saving, saving) != saving) stir();
  recovery_.update(document_, host_.now());
}

void Session::count_frame() {
  // A picture's frames count from when its times are known, so that the screenshot has them.
  if (workspace_->working_async() && !animating()) return;
  if (frames_counted_ == 0 && !animating() && (workspace_->any(&PaneImages::waiting) || frames_left_ > 0)) return;
  if (++frames_counted_ != options_.frames.value_or(1)) {
    sources_.playback.step(1);
    return;
  }
  if (!options_.screenshot.empty()) {
    saver_.name(begin_shot(Shot::window), options_.screenshot, true);
    shots_.note_requested();  // It is of this very frame.
  }
  carry_out(request::Quit{});
}

Saver::Job Session::begin_shot(Shot shot) {
  Saver::Job job = saver_.begin(document_);
  WindowLook now = look();
  if (shows_ui(shot)) now.draw_ui = host_.copy_of_ui();
  shots_.ask(shot, job, std::move(now), host_.now());
  return job;
}

Saver::Job Session::begin_export() {
  const PaneRequest& pane = workspace_->active().request;
  if (pane.loading || !pane.error.empty()) throw Error("the stack cannot be exported until its images have loaded");
  Saver::Job job = saver_.begin(document_, SaveJob::Content::cuda);
  for (const InputDesc& input : pane.request.scene ? Scene::descs(*pane.request.scene) : std::vector<InputDesc>())
    job->exported.push_back({input.name, input.desc, as_number(input.desc.format.sample)});
  std::ranges::transform(pane.request.frames, std::back_inserter(job->exported), ExportedImage::of);
  return job;
}

std::optional<double> Session::next_deadline() {
  const bool waits_for_data = workspace_->any([](const PaneImages& pane) { return pane.request.loading; });
  const bool more_to_draw = (animating() || unattended()) && !workspace_->working_async() && !waits_for_data;
  slept_ = frames_left_ == 0 && !more_to_draw && !workspace_->any(&PaneImages::waiting) && !saver_.wants_update();
  frames_left_ = std::max(frames_left_ - 1, 0);
  if (!slept_) return 0;
  const std::optional<double> frame_due = sources_.playback.seconds_until_due();
  const bool waits_for_time = !settled() || shots_.waiting() || !recording_.idle() || frame_due ||
                              recovery_.unsaved() || thumbnails_->pending() ||
                              std::ranges::any_of(document_.panes, flickers);
  if (!waits_for_time) return std::nullopt;
  return std::clamp(frame_due.value_or(1), 1e-4, recording_.has_room() ? 0.1 : 0.005);
}

/// Quitting waits for what is to be saved. Quitting again gives up the saves that still wait for a result or a name.
bool Session::has_quit() {
  if (!quitting_ || (!gives_up_saves_ && (shots_.waiting() || saver_.awaits_name()))) return false;
  finish_saving();
  return quitting_;
}

bool Session::finish_saving() {
  const bool recorded = !recording_.idle();
  recording_.stop();
  for (bool done = false; !done;) {
    done = saver_.idle() && recording_.idle() && recovery_.idle();
    if (!done) host_.wait(0.01);
    follow_tasks();
  }
  return recorded;
}

void Session::close(bool keep_document) {
  if (keep_document) {
    if (recovery_.unsaved() || context_lost_) recovery_.save_now(document_);
    return;
  }
  recovery_.discard_own();
  kernels_.close();
  if (!unattended()) return;
  if (status_.mode.fallback) report_warning(status_.mode.notice());
  if (!sources_.playback.read_error().empty()) report_warning(sources_.playback.read_error());
}

}  // namespace tt
