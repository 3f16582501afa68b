// What each command does.
#include "app/session/session.hpp"
#include "core/error.hpp"

namespace tt {

void Session::execute(const Command& command) {
  stir();
  attempt([&] { std::visit([this](const auto& one) { this->carry_out(one); }, command); });
}

void Session::carry_out(const Edit& edit) {
  const auto held = kernels_.lock();
  apply_edit(document_, edit);
  shots_.note_edit();
  if (!unattended()) recovery_.note_change();
}

void Session::carry_out(const request::Screenshot& screenshot) {
  const Saver::Job job = begin_shot(screenshot.shot);
  job->offered = true;
  saver_.name(job, dated_name(".png"), false);
}

void Session::carry_out(const request::CancelSaves& /*cancel*/) { shots_.cancel_all(); }

void Session::carry_out(const request::Seek& seek) {
  shots_.when_free([this, seek] {
    sources_.playback.seek(seek.time);
    if (!status_.has_scene || seek.time != 0) return;
    sources_.scene_time = scene_time_ = 0;
    ++sources_.resets;
  });
}

void Session::carry_out(const request::StepFrame& step) {
  execute(edit::Play{false});
  shots_.when_free([this, step] {
    sources_.playback.step(step.direction);
    if (status_.has_scene && step.direction > 0) scene_time_ += 1 / Scene::frame_rate;
    if (const auto position = sources_.inbox.position()) sources_.inbox.seek(position->age - step.direction);
  });
}

void Session::carry_out(const request::SeekReceived& seek) {
  execute(edit::Play{false});
  shots_.when_free([this, seek] { sources_.inbox.seek(seek.age); });
}

void Session::carry_out(const request::SetControl& set) {
  if (share::Receiver* const receiver = sources_.inbox.receiver())
    receiver->set_control(set.program, {set.name, set.value});
}

void Session::carry_out(const request::Continue& /*go_on*/) {
  share::Receiver* const receiver = sources_.inbox.receiver();
  if (receiver == nullptr) return;
  for (const share::Program& program : status_.programs) receiver->let_continue(program.id);
  execute(edit::Play{true});
}

void Session::carry_out(const request::Record& /*record*/) {
  recorded_revision_ = 0;
  recording_.active()
      ? recording_.stop()
      : recording_.start(status_.position ? status_.position->motion : Motion{.rate = Scene::frame_rate});
}

void Session::carry_out(const request::ListCaptures& /*list*/) { status_.captures = capture_choices(); }

void Session::carry_out(const request::ListFolder& list) {
  listed_folder_ = list.folder;
  tasks_.start([this, folder = list.folder](const std::stop_token& /*stop*/) {
    return [this, listing = std::make_shared<const FolderListing>(FolderListing::of(folder))] {
      if (listing->asked == listed_folder_) status_.folder = listing;
      stir();
    };
  });
}

void Session::carry_out(const request::FindNan& /*find*/) { nan_search_.start(); }

void Session::carry_out(const request::PinSnapshot& /*pin*/) {
  const Shown shown = workspace_->active().evaluator.image(document_.shown_image(document_.pane()));
  if (shown.texture == nullptr || !status_.error.empty()) throw Error("there is no picture to pin");
  execute(edit::SetSnapshot{frame_of(shown)});
  host_.notify("Pinned a snapshot to compare with.", Tone::news);
}

void Session::carry_out(const request::RunSweep& run) {
  sweeper_.cancel();
  if (!run.axes.empty()) start_sweep(run);
}

void Session::carry_out(const request::ScoreSources& score) {
  score.metric ? scorer_.start(document_, *score.metric, status_.mode.mode) : scorer_.cancel();
}

void Session::carry_out(const request::TimeUnguarded& /*time*/) { start_sweep({}); }

void Session::start_sweep(const request::RunSweep& run) {
  PaneImages& pane = workspace_->active();
  if (shots_.holds_back(document_)) throw Error("a sweep cannot start until the save that is waiting is done");
  if (pane.request.loading || !pane.request.error.empty())
    throw Error("a sweep cannot start until all its pictures are loaded");
  if (!document_.source().filtered) throw Error("a sweep needs the stack to apply to {}", document_.source().title);
  Sweep sweep(document_.preset.stack, run.axes, run.aim);
  std::string reference = document_.other_image(document_.pane());
  if (sweep.varies_only_builds() && (run.axes.empty() || reference == source_name)) reference.clear();
  sweep.by_time = sweep.varies_only_builds() && (reference.empty() || reference == snapshot_input);
  sweeper_.start({sweep, document_.compared_pictures()}, pane.evaluator.host_inputs(), reference, status_.mode.mode,
                 pane.evaluator.time());
}

void Session::carry_out(const request::TakePoint& take) {
  if (!status_.sweep) return;
  execute(
      edit::LoadPreset{{status_.sweep->sweep.applied(take.point, document_.preset.stack), document_.preset.inputs}});
}

void Session::carry_out(const request::Recover& recover) {
  if (recover.restore && recovery_.orphan() != nullptr) carry_out(Edit{edit::Restore{*recovery_.orphan()}});
  recovery_.drop_orphan();
}

void Session::carry_out(const request::AllowKernels& allow) {
  for (const std::string& file : allow.files) kernels_.allow(file);
}

void Session::carry_out(const request::AllowCapture& allow) {
  sources_.consent.sources.insert(allow.sources.begin(), allow.sources.end());
}

void Session::carry_out(const request::ClearLog& /*clear*/) { status_.kernel_log.clear(); }

void Session::carry_out(const request::Quit& /*quit*/) {
  gives_up_saves_ = std::exchange(quitting_, true);
  if (gives_up_saves_) {
    shots_.cancel_all();
  } else if (!unattended() && (shots_.waiting() || saver_.awaits_name())) {
    host_.notify("Closing once the save is done. Quit again to give it up.", Tone::news);
  }
}

}  // namespace tt
