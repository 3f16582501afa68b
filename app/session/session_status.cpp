// The one place that writes what the UI shows beside the document.
#include "app/session/session.hpp"
#include "core/error.hpp"

namespace tt {
namespace {

constexpr double flicker_seconds = 0.5;

std::string summary_of(const Document& document) {
  const std::size_t stages = document.preset.stack.stages.size();
  return fmt::format("{} with {} stage{}", document.source().label(), stages, stages == 1 ? "" : "s");
}

std::vector<std::shared_ptr<const void>> measurements_in(const std::vector<PaneStatus>& panes) {
  std::vector<std::shared_ptr<const void>> all;
  for (const PaneStatus& pane : panes) all.insert(all.end(), {pane.measurements, pane.tiles});
  return all;
}

}  // namespace

/// A change gets the frames that the UI needs to show it.
template <class Value>
void Session::publish(Value& shown, const std::type_identity_t<Value>& value) {
  if (shown == value) return;
  shown = value;
  stir();
}

/// As a debugger shows the breakpoint, a program's new `pause` brings the timeline to its newest step.
void Session::follow_programs() {
  const share::Receiver* const receiver = sources_.inbox.receiver();
  const std::vector<share::Program> now = receiver != nullptr ? receiver->programs() : std::vector<share::Program>();
  const auto has_just_paused = [&](const share::Program& program) {
    const auto before = std::ranges::find(status_.programs, program.id, &share::Program::id);
    return program.pause != 0 && (before == status_.programs.end() || before->pause != program.pause);
  };
  if (status_.timeline && !document_.inspection.stop_on_nan && std::ranges::any_of(now, has_just_paused))
    execute(edit::Play{true});
  publish(status_.programs, now);
}

void Session::update_status(double now, bool animated) {
  bool arrived = false;
  attempt([&] { arrived = workspace_->read_values(document_, viewport_.wanted); });
  const auto measurements_before = measurements_in(status_.panes);
  status_.panes = workspace_->status(document_);
  const PaneImages& active = workspace_->active();
  arrived = std::exchange(status_.profile, active.evaluator.profile()) != active.evaluator.profile() || arrived;
  if ((arrived || measurements_before != measurements_in(status_.panes)) && !animated)
    frames_left_ = std::max(frames_left_, 2);

  for (const PaneStatus& pane : status_.panes) {
    if (unattended() && !pane.error.empty()) throw Error("{}", pane.error);
    for (const OverlayStatus& overlay : pane.overlays) {
      if (unattended() && overlay.settings.on.empty() && !overlay.error.empty())
        throw Error("{}: {}", overlay.settings.source.text, overlay.error);
    }
  }
  status_.unallowed_captures = workspace_->unallowed_captures();
  publish(status_.error, active.error());
  publish(status_.warning, status_.pane(document_.pane().id).warning);
  status_.missing_file = status_.error.empty() ? Path() : document_.missing_file();
  status_.times = active.evaluator.times();
  if (kernels_.report(status_)) stir();

  const Source& source = document_.source();
  publish(status_.dump, source.kind == SourceSpec::Kind::received
                            ? survey_.update(source, sources_.inbox.current({source.sent_name}))
                            : survey_.update(source, active.request.source_unreadable));
  status_.position = sources_.playback.position();
  status_.timeline = sources_.inbox.position();
  follow_programs();
  status_.has_scene = workspace_->any([](const PaneImages& pane) { return pane.request.has_scene; });
  status_.scene_frame = workspace_->active().evaluator.time().frame;
  status_.flickers_to_other = std::fmod(now, 2 * flicker_seconds) > flicker_seconds;

  const Document* const orphan = recovery_.orphan();
  status_.orphan = orphan != nullptr ? summary_of(*orphan) : "";
  publish(status_.replacement, files_.replacement());
  publish(status_.sweep, sweeper_.progress());
  publish(status_.scores, scorer_.progress());
  status_.recorded = recording_.active() ? std::optional(recording_.seconds()) : std::nullopt;
  if (settled()) last_settled_ = now;
  const char* const activity = workspace_->loading() ? "Loading" : "Working";
  status_.busy = now - last_settled_ > Status::seconds_until_busy ? activity : "";
  attempt([&] { update_thumbnails(now); });
}

void Session::update_thumbnails(double now) {
  Thumbnails::Wanted wanted = viewport_.thumbnails;
  // They would disturb the times that are being taken, and delay a save.
  if (document_.inspection.tool == Tool::profile || (status_.sweep && status_.sweep->running) || shots_.waiting())
    wanted.stages = false;
  if (viewport_.hidden || (unattended() && (options_.screenshot.empty() || frames_counted_ > 0))) wanted = {};
  if (!thumbnails_->update(document_, workspace_->active(), sources_, wanted, now, !unattended())) return;
  status_.summaries = thumbnails_->of_sources();
  status_.stage_thumbnails = thumbnails_->of_stages();
  status_.input_histograms = thumbnails_->input_histograms();
  frames_left_ = std::max(frames_left_, 2);
}

}  // namespace tt
