// What a user's kernel adds to the window: figures in its stage, and a log.
#include <fmt/ranges.h>

#include "app/common/measurement_text.hpp"
#include "app/session/evaluation/kernels/kernel_log.hpp"
#include "app/ui/ui.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "kernels/user/program.hpp"

namespace tt::ui {
namespace {

std::string statistics_text(const KernelReport& report, float pinned_microseconds) {
  std::string words =
      fmt::format("The kernel takes {}{}", duration_text(report.microseconds), report.guarded ? " guarded" : "");
  if (pinned_microseconds > 0) words += fmt::format(", and took {} when pinned", duration_text(pinned_microseconds));
  if (report.registers == 0) return words + '.';
  words += fmt::format(".\n{} registers, {} B shared, {:.0f}% occupancy", report.registers, report.shared_bytes,
                       100 * report.occupancy);
  if (report.local_bytes > 0) words += fmt::format(", {} B local", report.local_bytes);
  if (report.copies > 0)
    words += fmt::format(".\n{} of its images went through a copy, to suit their views", report.copies);
  return words + '.';
}

/// For as long as the stack is the one that was timed.
std::string unguarded_text(const Context& ui, const Stage& stage) {
  const SweepProgress* const timing = ui.status.sweep.get();
  if (timing == nullptr || !timing->sweep.axes.empty() || timing->sweep.stack != ui.document.preset.stack) return {};
  if (timing->running || timing->sweep.points.empty()) return "\nTiming it unguarded...";
  const SweepPoint& point = timing->sweep.points[0];
  const auto found = point.unguarded_microseconds.find(stage.name);
  if (found != point.unguarded_microseconds.end())
    return fmt::format("\nUnguarded, it takes {}.", duration_text(found->second));
  return fmt::format("\nIt was not timed unguarded: {}.",
                     point.error.empty() ? "two guarded runs gave different pictures" : point.error);
}

}  // namespace

void kernel_details(Context& ui, std::size_t place) {
  const Stage& stage = ui.document.preset.stack.stages[place];
  const float width = ImGui::GetContentRegionAvail().x;
  if (!stage.filter->program) {
    wrapped_text(ui.status.kernels.loading ? "Compiling..." : "Not compiled.", width, colour::dim);
    return;
  }
  for (const auto& [key, value] : stage.spare)
    wrapped_text(fmt::format("The file has no place for {}={}.", key, to_text(value)), width, colour::dim);
  const auto report = stage.bypassed ? std::nullopt : stage.filter->program->report(static_cast<int>(place));
  if (!report) return;
  if (ImGui::Button("Pin this version")) {
    ui.state.pinned_times[stage.name] = report->microseconds;
    ui.emit(edit::Play{false});
    ui.set(&Inspection::tool, Tool::compare);
    ui.emit(request::PinSnapshot{});
  }
  tooltip("Keeps this picture and this time, for the next versions to be compared with.");
  if (report->guarded && report->finding.empty()) {
    ImGui::SameLine();
    if (ImGui::Button("Time unguarded")) ui.emit(request::TimeUnguarded{});
    tooltip("Runs a copy of the stack with the guard and, if that finds nothing, times it without.");
  }
  if (!report->finding.empty())
    wrapped_text(fmt::format("{}{}.", report->finding.starts_with("it ") ? "Out of range: " : "", report->finding),
                 width, colour::nan);
  wrapped_text(statistics_text(*report, ui.state.pinned_times[stage.name]) + unguarded_text(ui, stage), width,
               colour::dim);
}

void kernel_log(Context& ui) {
  const std::vector<std::string>& lines = ui.status.kernel_log;
  heading(fmt::format("Printed by kernels{}",
                      lines.size() == KernelLog::max_lines ? fmt::format(": the last {} lines", lines.size()) : ""));
  align_right(em(6));
  if (ImGui::Button("Copy", {em(2.8F), 0}))
    ImGui::SetClipboardText(fmt::format("{}\n", fmt::join(lines, "\n")).c_str());
  ImGui::SameLine(0, em(0.3F));
  if (ImGui::Button("Clear", {-FLT_MIN, 0})) ui.emit(request::ClearLog{});
  ImGui::BeginChild("lines", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lines.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) text(lines[i]);
  }
  if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
}

}  // namespace tt::ui
