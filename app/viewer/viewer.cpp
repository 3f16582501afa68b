// The frame loop. This thread owns GL, the maps and the document.
#include "app/viewer/viewer.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <future>
#include <thread>

#include "app/ui/gui.hpp"
#include "app/viewer/canvas.hpp"
#include "app/viewer/evaluator.hpp"
#include "app/viewer/file_requests.hpp"
#include "app/viewer/inspector.hpp"
#include "app/viewer/kernel_host.hpp"
#include "app/viewer/orders.hpp"
#include "app/viewer/recording.hpp"
#include "app/viewer/recovery.hpp"
#include "app/viewer/shots.hpp"
#include "app/viewer/start.hpp"
#include "app/viewer/termination.hpp"
#include "core/error.hpp"
#include "interop/mapping.hpp"

namespace tt {
namespace {

/// Dear ImGui needs this many frames to settle after an event.
constexpr int frames_to_settle = 3;

/// How long loads and other work whose results nobody will see may delay the exit.
constexpr std::chrono::seconds patience_at_exit{5};

std::string summary_of(const Document& document) {
  const std::size_t stages = document.preset.stack.stages.size();
  return fmt::format("{} with {} stage{}", document.source().label(), stages, stages == 1 ? "" : "s");
}

class Viewer {
 public:
  /// CUDA is starting on another thread, and is waited for only once all else is under way.
  Viewer(const Arguments& arguments, const Handover& start, std::future<CudaStatus> cuda)
      : arguments_(arguments),
        restarted_(!start.guilty.empty()),
        window_(arguments.window_size, true,
                start.window.width > 0 ? std::optional(Size{start.window.width, start.window.height}) : std::nullopt),
        gui_(window_, start.panels),
        document_(start.document),
        kernels_(tasks_, kernel_watcher_, document_, start, {arguments.mode, unattended(), Window::wake}) {
    if (restarted_) window_.move_to({start.window.x, start.window.y});
    if (MovingSources::of(document_.source(), document_.needed_inputs()).sources.empty()) orders_.update(document_);
    const CudaStatus found = cuda.get();
    status_.mode = choose_mode(arguments.mode, found, probe_interop);
    status_.device = status_.mode.mode == Mode::cpu ? "" : found.device;
    if (status_.mode.mode == Mode::cuda_interop) playback_.decoding = Decoding::on_gpu;
    kernels_.aim_at(status_.mode.mode == Mode::cpu ? 0 : found.capability);
    // A window that leaves after one picture would wait for the compiler, and never run its kernels.
    const bool one_picture = unattended() && arguments.frames.value_or(1) == 1;
    evaluator_ = std::make_unique<Evaluator>(status_.mode.mode, Window::wake,
                                             one_picture ? Generation::never : Generation::in_background);
    if (!unattended() || shows_received()) inbox_.listen(status_.mode.mode == Mode::cuda_interop);
  }

  /// Returns once the window has closed, and all that was being saved is on disk.
  void run(const Pilot& pilot) {
    if (!unattended()) {
      if (!restarted_) report_fallback();
      files_.remember(arguments_.given);
      tasks_.start([this](const std::stop_token& /*stop*/) {
        return [this, messages = clear_abandoned_drafts({})] {
          for (const std::string& message : messages) gui_.notify(message, true, true);
        };
      });
      attempt([&] { recovery_.look_for_orphan(restarted_); });
    }
    const Termination termination(Window::wake);
    do {
      wait_for_events();
      frame(pilot);
      if (context_lost_ && !KernelHost::about_to_restart()) abandon();
    } while (!closes());
    // Ctrl-C is a proper end to a recording. Otherwise, as at a logout, the next window offers the document back.
    if (Termination::requested() && !signal_ended_recording_) {
      if (recovery_.unsaved()) recovery_.save_now(document_);
      Termination::carry_out();
    }
    glfwHideWindow(window_.handle());
    recovery_.discard_own();
    kernels_.close();
    unattended() ? report_fallback() : remember_layout();
    if (unattended() && !playback_.trouble().empty()) report(playback_.trouble());
  }

 private:
  bool unattended() const { return arguments_.unattended(); }
  bool shows_received() const { return document_.source().kind == SourceSpec::Kind::received; }
  bool playing() const { return document_.playing && !resting_; }
  bool animating() const { return orders_.has_scene() && playing() && status_.error.empty(); }
  bool settled() const {
    const bool blocked = !orders_.error.empty() || !kernels_.state().blocker.empty();
    return blocked || (orders_.waiting && !unattended()) || (!orders_.loading && evaluator_->settled());
  }

  /// During playback, the next frame's work starts as soon as a result is there.
  bool showing_a_recent_frame() const { return !orders_.loading && evaluator_->shows_preset(); }

  /// Quitting waits for what is to be saved, and is called off if that fails. Quitting again gives up the saves that
  /// still wait for a result or a name.
  bool closes() {
    bool waits = shots_.waiting() || saver_.awaits_name();
    if (glfwWindowShouldClose(window_.handle()) == GLFW_TRUE) {
      glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
      if (std::exchange(quitting_, true)) {
        shots_.cancel_all();
        waits = false;
      }
      if (waits) gui_.notify("Closing once the save is done. Quit again to give it up.", false);
    }
    if (Termination::requested()) {
      glfwPollEvents();  // A key that was pressed just before the signal still counts.
      if (shots_.awaited() || !window_.keys.empty()) return false;
      signal_ended_recording_ = !recording_.idle();
    } else if (!quitting_ || waits) {
      return false;
    }
    finish_saving();
    return quitting_ || Termination::requested();
  }

  void finish_saving() {
    recording_.stop();
    for (bool done = false; !done;) {
      done = saver_.idle() && recording_.idle() && recovery_.idle();
      if (!done) glfwWaitEventsTimeout(0.01);
      follow_tasks();
    }
  }

  /// For when nothing can be drawn any more. The document is left behind, as after a crash.
  [[noreturn]] void abandon() {
    finish_saving();
    recovery_.save_now(document_);
    throw Error("the driver has reset OpenGL, as after a GPU hang. Start again, and the window offers your work back");
  }

  void report_fallback() const {
    if (status_.mode.fallback) report(status_.mode.notice());
  }

  void remember_layout() const try {
    change_settings([&](Settings& settings) {
      if (!arguments_.window_size && !restarted_) settings.window = {window_.place().width, window_.place().height};
      settings.panels = gui_.panels();
      settings.tool = document_.inspection.tool;
    });
  } catch (const Error& error) {
    report(error.what());
  }

  bool waits_for_time() const {
    return !settled() || shots_.waiting() || gui_.changes_by_itself() || !recording_.idle() ||
           playback_.seconds_until_due() || recovery_.unsaved() || document_.view.versus == Versus::flicker;
  }

  /// An idle window does nothing.
  void wait_for_events() {
    const bool more_to_draw = (animating() || unattended()) && !evaluator_->working_apart() && !orders_.loading;
    const bool more_to_do =
        evaluator_->wants_update() || inspector_.waiting() || saver_.wants_update() || !window_.keys.empty();
    slept_ = frames_left_ == 0 && !more_to_do && !more_to_draw;
    if (!slept_) {
      glfwPollEvents();
    } else if (waits_for_time()) {
      glfwWaitEventsTimeout(
          std::clamp(playback_.seconds_until_due().value_or(1), 1e-4, recording_.has_room() ? 0.1 : 0.005));
    } else {
      glfwWaitEvents();
    }
    frames_left_ = gui_.has_new_input() ? frames_to_settle : std::max(frames_left_ - 1, 0);
  }

  void frame(const Pilot& pilot) {
    resting_ = window_.minimised() && !unattended() && !recording_.active() && !document_.inspection.stop_on_nan;
    follow_tasks();
    if (!window_.dropped.empty()) execute(request::Drop{std::exchange(window_.dropped, {})});
    for (const Command& command : gui_.build(document_, status_)) execute(command);
    for (const Command& command : pilot ? pilot(document_, status_) : std::vector<Command>()) execute(command);
    window_.set_title((recording_.active() ? "Recording: " : "") + document_.source().label() + " - texeltap");

    const bool shown_by_ui = settled() && !playback_.moving_on();  // The UI was built from the last frame's status.
    evaluate();
    const WindowLook drawn = look();
    Canvas::Content content = canvas_content(document_, *evaluator_, orders_.picture, drawn.flickers_to_other);
    content.size = drawn.picture_area.size;
    content.pixel_aspect = status_.pixel_aspect;
    attempt([&] { canvas_.draw(content); });
    canvas_.present(drawn.picture_area, drawn.size);
    Gui::render();
    attempt([] { check_gl("draw the window"); });
    if (unattended() && shown_by_ui && !quitting_) count_frame();
    take_shots(drawn);
    recovery_.update(document_, glfwGetTime());
    glfwSwapBuffers(window_.handle());
  }

  void follow_tasks() {
    if (!attempt([&] { saver_.update(); })) quitting_ = false;
    for (const auto& sequel : tasks_.take_sequels()) {
      if (!attempt(sequel)) quitting_ = false;
    }
  }

  /// Runs `action`. If that fails, it shows the error and returns false.
  template <class Action>
  bool attempt(const Action& action) {
    try {
      action();
      return true;
    } catch (const std::exception& error) {
      if (unattended()) throw;
      if (dynamic_cast<const ContextLost*>(&error) != nullptr) context_lost_ = true;
      const bool lasts = dynamic_cast<const SaveFailed*>(&error) != nullptr;
      Termination::requested() ? report(message_of(error)) : gui_.notify(message_of(error), true, lasts);
      return false;
    }
  }

  void execute(const Command& command) {
    frames_left_ = frames_to_settle;
    attempt([&] { std::visit([this](const auto& one) { this->carry_out(one); }, command); });
  }
  void carry_out(const Edit& edit) {
    const auto held = kernels_.lock();
    apply_edit(document_, edit);
    shots_.note_edit();
    if (!unattended()) recovery_.note_change();
  }
  void carry_out(const request::Screenshot& screenshot) {
    saver_.name(begin_shot(screenshot.shot), dated_name(".png"), false);
  }
  void carry_out(const request::CancelSaves& /*cancel*/) { shots_.cancel_all(); }
  void carry_out(const request::Seek& seek) {
    shots_.when_free([this, seek] { playback_.seek(seek.time); });
  }
  void carry_out(const request::Step& step) {
    execute(edit::Play{false});
    shots_.when_free([this, step, name = document_.source().sent_name] {
      playback_.step(step.direction);
      inbox_.step(name, step.direction);
    });
  }
  void carry_out(const request::Record& /*record*/) {
    recorded_revision_ = 0;
    recording_.active()
        ? recording_.stop()
        : recording_.start(status_.position ? status_.position->motion : Motion{.rate = Scene::frame_rate});
  }
  void carry_out(const request::ListCaptures& /*list*/) { status_.captures = capture_choices(); }
  void carry_out(const request::FindNan& /*find*/) { inspector_.find_nan(); }
  void carry_out(const request::PinSnapshot& /*pin*/) {
    const Shown shown = evaluator_->image(document_.shown_image());
    if (shown.texture == nullptr || !status_.error.empty()) throw Error("there is no picture to pin");
    execute(edit::SetSnapshot{frame_of(shown)});
    gui_.notify("Pinned a snapshot to compare with.", false);
  }
  void carry_out(const request::RunSweep& run) {
    sweeper_.cancel();
    if (run.axes.empty()) return;
    if (shots_.holds_back(document_)) throw Error("a sweep cannot start until the save that is waiting is done");
    if (orders_.loading || !orders_.error.empty())
      throw Error("a sweep cannot start until all its pictures are loaded");
    sweeper_.start({{document_.preset.stack, run.axes}, document_.compared_pictures()}, evaluator_->host_inputs(),
                   document_.other_image(), status_.mode.mode);
  }
  void carry_out(const request::TakePoint& take) {
    if (!status_.sweep) return;
    execute(
        edit::LoadPreset{{status_.sweep->sweep.applied(take.point, document_.preset.stack), document_.preset.inputs}});
  }
  void carry_out(const request::Recover& recover) {
    if (recover.restore && recovery_.orphan() != nullptr) carry_out(Edit{edit::Restore{*recovery_.orphan()}});
    recovery_.drop_orphan();
  }
  void carry_out(const request::AllowKernels& allow) {
    for (const std::string& file : allow.files) kernels_.allow(file);
  }
  void carry_out(const request::AllowCapture& allow) {
    orders_.consent.sources.insert(allow.sources.begin(), allow.sources.end());
  }
  void carry_out(const request::ClearLog& /*clear*/) { status_.kernel_log.clear(); }
  void carry_out(const request::Quit& /*quit*/) { glfwSetWindowShouldClose(window_.handle(), GLFW_TRUE); }
  void carry_out(const auto& file_request) { files_(file_request); }

  /// New frames are taken only once the last ones are through, so that a slow stack is never cancelled by them.
  void advance_playback(double now, bool held) {
    const bool room = recording_.has_room();
    if (room) attempt([&] { record(now); });
    const bool every_frame =
        recording_.active() || document_.preset.stack.temporal() || document_.inspection.stop_on_nan;
    playback_.update({playing() && !unattended(), document_.loop, document_.speed, every_frame}, now,
                     !evaluator_->working_apart() && room && !held);
    if (playback_.finished() && document_.playing) execute(edit::Play{false});
    follow_inbox(!evaluator_->working_apart() && room && !held);
  }

  /// A new name joins the sources, and is shown unless another received picture is, or it is an input.
  void follow_inbox(bool ready) {
    const Inbox::News news = inbox_.update(document_.playing, ready);
    for (const std::string& complaint : news.complaints) gui_.notify(complaint, true);
    for (const std::string& name : news.names) {
      const SourceSpec source = SourceSpec::received_as(name);
      const bool is_input = std::ranges::any_of(
          document_.preset.inputs, [&](const auto& input) { return input.second.text == source.name.text; });
      if (std::ranges::count(document_.sources, name, &SourceSpec::sent_name) == 0)
        execute(edit::OpenSources{{source}, !shows_received() && !is_input});
    }
  }

  /// Of a file, each frame is recorded once. Of anything else, each new result.
  void record(double now) {
    const Shown& result = evaluator_->result();
    if (!recording_.active() || !status_.error.empty() || result.texture == nullptr) return;
    if (!evaluator_->settled() || orders_.loading) return;
    const Reel::Step* const step = status_.position && !status_.position->motion.live ? playback_.current() : nullptr;
    const std::uint64_t revision = step != nullptr ? orders_.order.source_frame : evaluator_->results();
    if (std::exchange(recorded_revision_, revision) == revision) return;
    recording_.add(frame_of(result), step != nullptr ? std::optional(step->duration) : std::nullopt, now);
  }

  bool a_shot_needs_this_frame() {
    const bool has_frame = !playback_.moving_on() && (playback_.current() != nullptr || !orders_.loading);
    return shots_.ordered() || (shots_.document() != nullptr && has_frame);
  }

  /// A save that waits goes before the present document.
  void give_order() {
    Document* const to_save = shots_.ordered() ? nullptr : shots_.document();
    Stack* const stack = to_save != nullptr ? &to_save->preset.stack : nullptr;
    if (kernels_.update([&] { return window_.place(); }, gui_.panels(), recording_.active(), stack) && !unattended())
      recovery_.save_now(document_);
    if (shots_.ordered()) return;
    const Document& document = to_save != nullptr ? *to_save : document_;
    orders_.update(document);
    orders_.loading = orders_.loading || (kernels_.state().loading && kernels_.state().blocker.empty());
    inspector_.picture = orders_.picture;
    inspector_.complete(document, orders_.order);
    if (orders_.loading) return;
    const auto position = playback_.position();
    status_.pixel_aspect = orders_.picture ? orders_.picture->metadata.pixel_aspect : 1;
    if (position && document.source().streams()) status_.pixel_aspect = position->motion.pixel_aspect;
    if (!orders_.error.empty()) return;
    evaluator_->order(orders_.order);
    if (to_save != nullptr && !playback_.moving_on() && kernels_.state().blocker.empty())
      shots_.note_ordered(orders_.picture, status_.pixel_aspect);
  }

  void evaluate() {
    const double now = glfwGetTime();
    const double elapsed = now - std::exchange(last_frame_, now);
    evaluator_->update();
    attempt([&] { shots_.update(document_, evaluator_, status_.mode.mode); });
    const bool moving = animating() || ((playback_.current() != nullptr || (shows_received() && inbox_.flowing())) &&
                                        playing() && !unattended());
    const bool held = inspector_.follow_search(*evaluator_, moving) || a_shot_needs_this_frame();
    advance_playback(now, held);
    if (animating() && !held)
      scene_time_ = unattended() ? frames_counted_ / Scene::frame_rate : scene_time_ + std::min(elapsed, 0.25);
    if (!evaluator_->working_apart()) orders_.scene_time = scene_time_;
    give_order();
    evaluator_->set_scene_time(scene_time_);
    evaluator_->update();

    const bool new_picture = std::exchange(results_seen_, evaluator_->results()) != evaluator_->results();
    if (new_picture && !moving) frames_left_ = std::max(frames_left_, 2);
    if (moving ? new_picture : !slept_) status_.frame_times.note(moving ? now - last_picture_ : elapsed);
    if (new_picture) last_picture_ = last_settled_ = now;
    update_status(now);
    bool reported = false;
    attempt([&] { reported = inspector_.report(*evaluator_, gui_.wanted_pixels(), now, status_); });
    const auto sweep = sweeper_.progress();
    const bool swept = std::exchange(status_.sweep, sweep) != sweep;
    if ((reported && !moving) || swept) frames_left_ = std::max(frames_left_, 2);
  }

  void update_status(double now) {
    std::string error = orders_.error.empty() && !orders_.loading ? evaluator_->error() : orders_.error;
    if (!kernels_.state().blocker.empty()) error = kernels_.state().blocker;
    if (kernels_.report(status_)) frames_left_ = frames_to_settle;
    if (error != status_.error) frames_left_ = frames_to_settle;
    status_.error = error;
    status_.missing_file = error.empty() ? Path() : document_.missing_file();
    status_.unallowed_captures = orders_.unallowed_captures;
    if (unattended() && !error.empty()) throw Error("{}", error);
    status_.times = evaluator_->times();
    const Shown& result = evaluator_->result();
    const auto dump = shows_received()
                          ? survey_.update(document_.source(), inbox_.current(document_.source().sent_name))
                          : survey_.update(document_.source(), orders_.source_unreadable);
    if (std::exchange(status_.dump, dump) != dump) frames_left_ = frames_to_settle;
    const Document* const orphan = recovery_.orphan();
    status_.orphan = orphan != nullptr ? summary_of(*orphan) : "";
    std::string caveat = orders_.caveat;
    if (caveat.empty() && result.step > 1)
      caveat = fmt::format("Too large for OpenGL, so shown at 1/{} of its size. It is filtered and saved whole.",
                           result.step);
    if (std::exchange(status_.caveat, caveat) != caveat) frames_left_ = frames_to_settle;
    if (!orders_.loading) status_.picture = orders_.error.empty() ? orders_.picture : nullptr;
    status_.position = playback_.position();
    status_.received = inbox_.position(document_.source().sent_name);
    status_.has_scene = orders_.has_scene();
    if (std::exchange(status_.replacement, files_.replacement()) != files_.replacement())
      frames_left_ = frames_to_settle;
    status_.recorded = recording_.active() ? std::optional(recording_.seconds()) : std::nullopt;
    if (settled()) last_settled_ = now;
    const char* const activity = orders_.loading ? "Loading" : "Working";
    status_.busy = now - last_settled_ > Status::seconds_until_busy ? activity : "";
  }

  void count_frame() {
    // A picture's frames count from when its times are known, so that the screenshot has them.
    if (evaluator_->working_apart() && !animating()) return;
    if (frames_counted_ == 0 && !animating() && (evaluator_->wants_update() || frames_left_ > 0)) return;
    if (++frames_counted_ != arguments_.frames.value_or(1)) {
      playback_.step(1);
      return;
    }
    if (!arguments_.screenshot.empty()) saver_.name(begin_shot(Shot::window), arguments_.screenshot, true);
    carry_out(request::Quit{});
  }

  WindowLook look() const { return {window_.framebuffer_size(), gui_.picture_area(), status_.flickers_to_other}; }

  Saver::Job begin_shot(Shot shot) {
    Saver::Job job = saver_.begin(document_);
    WindowLook now = look();
    if (shows_ui(shot)) now.draw_ui = Gui::copy_of_frame();
    shots_.ask(shot, job, std::move(now), glfwGetTime());
    return job;
  }

  void take_shots(const WindowLook& drawn) {
    const ShotSubject shown{*evaluator_, orders_.picture, status_.pixel_aspect,
                            orders_.waiting ? status_.caveat : status_.error};
    const bool final = !playback_.moving_on() && (settled() || showing_a_recent_frame());
    if (shots_.take(shown, final, drawn)) frames_left_ = std::max(frames_left_, 2);
    const std::string saving = shots_.announce(document_, glfwGetTime());
    if (std::exchange(status_.saving, saving) != saving) frames_left_ = frames_to_settle;
  }

  std::function<void(const std::string&)> teller(bool of_errors = false) {
    return [this, of_errors](const std::string& message) { gui_.notify(message, of_errors); };
  }

  const Arguments& arguments_;
  const bool restarted_;
  Window window_;  // First, as all that follows needs its context until destroyed.
  Gui gui_;
  Document document_;
  Status status_;
  Canvas canvas_;

  FileWatcher watcher_{Window::wake};  // Before the tasks, which use it.
  FileWatcher kernel_watcher_{Window::wake, KernelFiles::watch_interval};
  Tasks tasks_{Window::wake};
  KernelHost kernels_;  // Before all that runs kernels, so that its watchdog outlasts them.
  std::unique_ptr<Evaluator> evaluator_;
  Pictures pictures_{tasks_, watcher_};
  Playback playback_{Window::wake};
  Inbox inbox_{Window::wake};
  Orders orders_{pictures_, playback_, inbox_, arguments_.capture_consent};
  Recording recording_{tasks_, teller()};
  Saver saver_{tasks_, teller()};
  Shots shots_{saver_, canvas_};
  Inspector inspector_{document_, {.execute = [this](const Command& command) { execute(command); }, .tell = teller()}};
  Sweeper sweeper_{Window::wake};
  DumpSurvey survey_{tasks_};
  Recovery recovery_{tasks_, teller(true)};
  FileRequests files_{tasks_,
                      saver_,
                      document_,
                      {.execute = [this](const Command& command) { execute(command); },
                       .prompt_for_path = [this](const PathUse& use) { gui_.prompt_for_path(use); },
                       .begin_saving_result = [this] { return begin_shot(Shot::result); },
                       .tell = teller(),
                       .settings_changed = [this](const Settings& settings) { status_.settings = settings; }}};

  double scene_time_ = 0;
  bool quitting_ = false;
  bool signal_ended_recording_ = false;
  bool context_lost_ = false;
  bool resting_ = false;  ///< Nothing plays in a minimised window, unless it is recorded or searched.
  int frames_left_ = frames_to_settle;
  int frames_counted_ = 0;
  std::uint64_t results_seen_ = 0;
  std::uint64_t recorded_revision_ = 0;
  bool slept_ = true;
  double last_frame_ = 0;
  double last_picture_ = 0;
  double last_settled_ = 0;
};

/// A read from a pipe or a dead network drive cannot be cancelled.
void exit_unless_done_soon(std::future<void> done) {
  if (done.wait_for(patience_at_exit) == std::future_status::ready) return;
  report("gave up waiting for work in the background; nothing was being saved");
  std::_Exit(0);
}

}  // namespace

void run_viewer(const Arguments& arguments, const Pilot& pilot) {
  const Handover start = starting_point(arguments);
  auto cuda = std::async(std::launch::async, [&] { return arguments.mode == Mode::cpu ? CudaStatus{} : probe_cuda(); });
  std::jthread deadline;
  std::promise<void> destroyed;  // Between the two, so that it is broken once the viewer is gone.
  Viewer viewer(arguments, start, std::move(cuda));
  viewer.run(pilot);
  deadline = std::jthread(exit_unless_done_soon, destroyed.get_future());
}

}  // namespace tt
