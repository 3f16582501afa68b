#include <fmt/format.h>

#include "app/ui/ui.hpp"
#include "app/ui/widgets.hpp"
#include "core/format_table.hpp"

namespace tt::ui {
namespace {

std::string figures(const Context& ui) {
  const Status& status = ui.status;
  std::string line;
  const auto add = [&](const std::string& part) { line += (line.empty() ? "" : "     ") + part; };
  if (!status.busy.empty()) add(status.busy + "...");
  if (const auto pixel = ui.state.pointed_pixel) add(fmt::format("({}, {})", (*pixel)[0], (*pixel)[1]));
  if (status.shown) {
    add(name_of(*status.shown) + (status.shown->linear ? " linear" : ""));
    add(fmt::format(
        "{:.0f}%",
        100 * ui.document.view.resolved(displayed_size(*status.shown, status.pixel_aspect), ui.state.picture_area.size)
                  .zoom));
  }
  return line;
}

}  // namespace

void status_bar(Context& ui) {
  const ModeChoice& mode = ui.status.mode;
  const std::string rate = fmt::format("{:.0f} fps", ui.status.frame_rate);
  const std::string right = figures(ui);
  const float rate_width = em(4.2F);  // Fixed, so that the other figures stand still.
  const float right_width = ImGui::CalcTextSize(right.c_str()).x + rate_width;

  ImGui::SetCursorPosY(std::floor((ImGui::GetWindowHeight() - ImGui::GetTextLineHeight()) / 2));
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
