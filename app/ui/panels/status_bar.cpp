#include <fmt/format.h>

#include "app/common/measurement_text.hpp"
#include "app/ui/actions.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/panes/panes.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/pixels/format_table.hpp"

namespace tt::ui {
namespace {

/// With the other image's value too, if there is one.
std::string pointer_words(const PaneStatus& pane, bool with_other) {
  const std::optional<Pixel>& pointed = pane.values[0].pointed;
  const std::string against = with_other && pointed ? value_text(pane.values[1], *pointed) : "";
  return fmt::format("{}{}{}", pointed_text(pane), against.empty() ? "" : "  against  ", against);
}

std::string measurements(const Context& ui, bool with_other) {
  const Status& status = ui.status;
  std::string line;
  const auto add = [&](const std::string& part) { line += (line.empty() ? "" : "     ") + part; };
  if (!status.busy.empty()) add(status.busy + "...");
  const PaneStatus& pane = status.pane(ui.state.hovered_pane.value_or(ui.pane().id));
  add(pointer_words(pane, with_other));
  if (const std::optional<ImageDesc>& shown = pane.shown)
    add(name_of(*shown) +
        (shown->colour == Colour{} ? "" : fmt::format(" {}", elided(name_of(shown->colour), em(12)))));
  if (const PaneLayout* const layout = layout_of(ui, pane.id); layout != nullptr && pane.shown)
    add(fmt::format("{:.0f}%", 100 * layout->resolved_view().zoom));
  return line;
}

}  // namespace

void status_bar(Context& ui) {
  const ModeChoice& mode = ui.status.mode;
  const std::string rate = fmt::format("{:.0f} fps", ui.status.frame_times.rate());
  std::string right = measurements(ui, true);
  if (ImGui::CalcTextSize(right.c_str()).x > ImGui::GetWindowWidth() - em(13)) right = measurements(ui, false);
  if (ui.status.recorded && ImGui::CalcTextSize(right.c_str()).x > ImGui::GetWindowWidth() - em(16)) right.clear();
  const float rate_width = em(4.2F);  // Fixed, so that the other figures stand still.
  const float right_width = ImGui::CalcTextSize(right.c_str()).x + rate_width;

  ImGui::SetCursorPosY(std::floor((ImGui::GetWindowHeight() - ImGui::GetTextLineHeight()) / 2));
  if (ui.status.recorded) {  // First, as the timeline may be hidden or clipped.
    text("Recording", colour::recording);
    ImGui::SameLine();
  }
  if (is_paused(ui)) {
    text(fmt::format("A program waits: {} continues", shortcut_text(ui, continue_shortcut)), colour::warning);
    ImGui::SameLine();
  }
  text(name_of(mode.mode), mode.mode == Mode::cuda_interop ? colour::accent : colour::text);
  std::string detail = ui.status.device;
  if (mode.fallback) detail += (detail.empty() ? "" : ": ") + mode.fallback->cause;
  ImGui::SameLine();
  text(elided(detail, ImGui::GetContentRegionAvail().x - right_width - em()), colour::dim);
  if (mode.fallback) tooltip(fmt::format("Cause: {}.\n\nRemedy: {}.", mode.fallback->cause, mode.fallback->remedy));
  align_right(right_width);
  text(right, colour::dim);
  align_right(ImGui::CalcTextSize(rate.c_str()).x);
  text(rate, colour::dim);
}

}  // namespace tt::ui
