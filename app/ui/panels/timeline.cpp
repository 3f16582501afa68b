// The strip under the picture, for video and live sources.
#include <fmt/format.h>

#include <algorithm>

#include "app/ui/actions.hpp"
#include "app/ui/ui.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

std::string clock_text(double seconds) {
  const long long hundredths = std::llround(std::max(seconds, 0.0) * 100);
  return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

bool button(const char* id, Icon icon, std::string_view help, ImU32 tint = 0) {
  const bool clicked = icon_button(id, icon, help, tint);
  ImGui::SameLine();
  return clicked;
}

void speed_control(Context& ui) {
  const auto label = [](double speed) { return fmt::format("{:g}x", speed); };
  if (!begin_combo(label(ui.document.speed), em(4.4F))) return;
  for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0}) {
    if (ImGui::Selectable(label(speed).c_str(), speed == ui.document.speed)) ui.emit(edit::SetSpeed{speed});
  }
  end_combo();
}

void step_buttons(Context& ui) {
  if (button("back", Icon::step_back, "Previous frame (,)")) ui.emit(request::StepFrame{-1});
  if (button("on", Icon::step_on, "Next frame (.)")) ui.emit(request::StepFrame{1});
}

/// `room` is left free at its right.
void file_controls(Context& ui, const Playback::PlayPosition& position, float room) {
  step_buttons(ui);
  if (button("loop", Icon::loop, "Loop (L)", ui.document.loop ? colour::accent : 0))
    ui.emit(edit::Loop{!ui.document.loop});
  const double duration = position.motion.duration;
  const std::string times = clock_text(position.time) + (duration > 0 ? " / " + clock_text(duration) : "");
  room += ImGui::CalcTextSize(times.c_str()).x + em(5.6F);
  if (duration > 0) {
    auto fraction = static_cast<float>(std::clamp(position.time / duration, 0.0, 1.0));
    // The knob sits on a frame, so it differs from the pointer even while that rests.
    if (slider("##time", fraction, ImGui::GetContentRegionAvail().x - room) &&
        (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0))
      ui.emit(request::Seek{fraction * duration});
    ImGui::SameLine();
  }
  heading(times);
  tooltip(fmt::format("Frame {:.0f}, at {:.4g} a second, decoded {}", position.time * position.motion.rate,
                      position.motion.rate, position.motion.on_gpu ? "by NVDEC" : "in software"));
  ImGui::SameLine();
  speed_control(ui);
}

/// One slider for all that programs have sent.
void received_controls(Context& ui, const Inbox::TimelinePosition& position, float room) {
  step_buttons(ui);
  if (is_paused(ui)) {
    if (bool lit = true; toggle_button("Continue", lit)) ui.emit(request::Continue{});
    tooltip(fmt::format("Let the program go on ({})", shortcut_text(ui, continue_shortcut)));
    ImGui::SameLine();
  }
  const int last = position.count - 1;
  std::string words = position.step ? fmt::format("step {}", *position.step)
                                    : fmt::format("{} of the last {}", position.count - position.age, position.count);
  if (ui.document.playing) words = position.step ? words + ", live" : "live";
  // Its width is that of the longest words, so that the slider stands still.
  const float width =
      ImGui::GetContentRegionAvail().x - room - std::max(em(8), ImGui::CalcTextSize(words.c_str()).x + em());
  if (last > 0 && width > em(3)) {
    auto fraction = 1 - static_cast<float>(position.age) / static_cast<float>(last);
    if (slider("##step", fraction, width))
      ui.emit(request::SeekReceived{static_cast<int>(std::lround((1 - fraction) * static_cast<float>(last)))});
    ImGui::SameLine();
  }
  heading(words);
}

}  // namespace

bool has_timeline(const Context& ui) {
  return ui.document.source().is_time_varying() || ui.status.timeline || is_paused(ui) || ui.status.has_scene ||
         ui.status.position || ui.status.recorded;
}

void timeline(Context& ui) {
  const bool playing = ui.document.playing;
  const std::string recorded = ui.status.recorded ? clock_text(*ui.status.recorded) : "";
  const float record_width = em(1.15F) + (recorded.empty() ? 0 : em(3.6F));
  ImGui::SetCursorPosY(std::floor((ImGui::GetWindowHeight() - ImGui::GetFrameHeight()) / 2));
  if (button("play", playing ? Icon::pause : Icon::play, playing ? "Pause (Space)" : "Play (Space)"))
    ui.emit(edit::Play{!playing});
  if (ui.status.position && !ui.status.position->motion.live) {
    file_controls(ui, *ui.status.position, record_width);
  } else if (ui.status.timeline || is_paused(ui)) {
    received_controls(ui, ui.status.timeline.value_or(Inbox::TimelinePosition{}), record_width);
  } else if (ui.status.has_scene) {
    if (button("reset", Icon::loop, "Back to the start (Home)")) ui.emit(request::Seek{0});
    if (button("on", Icon::step_on, "Next frame (.)")) ui.emit(request::StepFrame{1});
    heading(fmt::format("frame {}", ui.status.scene_frame));
  } else {
    heading(playing ? "live" : "paused");
  }
  align_right(record_width);
  if (!recorded.empty()) {
    text(recorded, colour::recording);
    align_right(em(1.15F));
  }
  if (icon_button("record", Icon::record, recorded.empty() ? "Record the result (R)" : "Stop recording (R)",
                  recorded.empty() ? 0 : colour::recording))
    ui.emit(request::Record{});
}

}  // namespace tt::ui
