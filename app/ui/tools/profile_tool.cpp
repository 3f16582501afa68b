#include <algorithm>

#include "app/common/measurement_text.hpp"
#include "app/ui/ui.hpp"
#include "app/ui/widgets/plot.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

/// A launch of the stack may cover many stages, so their names get the table's whole width, above its kernel's.
void launch_row(const LaunchTime& launch, float copy_microseconds, float table_width) {
  const ImU32 tint = launch.of_stack ? colour::text : colour::dim;
  const bool names_kernel = launch.of_stack && !launch.kernel.empty();
  ImGui::TableNextColumn();
  if (names_kernel) {
    wrapped_text(launch.name, table_width);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
  }
  const std::string& label = names_kernel ? launch.kernel : launch.name;
  text(elided(label, ImGui::GetContentRegionAvail().x), names_kernel ? colour::dim : tint);
  tooltip(label);
  right_cell(duration_text(launch.microseconds), tint);
  const auto figure = [](double value) { return fmt::format("{:.{}f}", value, value < 100 ? 1 : 0); };
  const bool known = launch.bytes > 0 && launch.microseconds > 0;
  right_cell(known ? figure(static_cast<double>(launch.bytes) / 1e3 / launch.microseconds) : "", tint);
  right_cell(copy_microseconds > 0 ? figure(launch.microseconds / copy_microseconds) : "", tint);
}

void launches_table(const Timings& timings) {
  const auto copy = std::ranges::find(timings.launches, source_copy_name, &LaunchTime::name);
  const float copy_microseconds = copy != timings.launches.end() ? copy->microseconds : 0;
  const float width = ImGui::GetContentRegionAvail().x;
  if (!ImGui::BeginTable("launches", 4, ImGuiTableFlags_NoClip)) return;
  ImGui::TableSetupColumn("");
  for (const char* widest : {"888.8 ms", " 8888", "  x copy"})
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, ImGui::CalcTextSize(widest).x);
  ImGui::TableNextColumn();
  text("launch", colour::dim);
  right_cell("time", colour::dim);
  right_cell("GB/s", colour::dim);
  tooltip("The bytes of the images that the launch reads and writes, each counted once, over its time.");
  right_cell("x copy", colour::dim);
  tooltip("Its time as a multiple of a device memcpy of the source.");
  for (const LaunchTime& launch : timings.launches) {
    if (launch.of_stack) launch_row(launch, copy_microseconds, width);
  }
  launch_row({.name = "the whole stack", .microseconds = timings.stack_microseconds}, copy_microseconds, width);
  for (const LaunchTime& launch : timings.launches) {
    if (!launch.of_stack) launch_row(launch, copy_microseconds, width);
  }
  ImGui::EndTable();
}

void frame_graph(const FrameTimes& times) {
  std::vector<double> milliseconds(FrameTimes::kept - times.all().size(), NAN);
  double most = 1;
  for (const double seconds : times.all()) most = std::max(most, milliseconds.emplace_back(1000 * seconds));
  const Plot plot("frames", em(4.5F), {1.0 - FrameTimes::kept, 0, false, "frames"},
                  {0, 1.05 * most, false, "frame time, ms"});
  plot.curve(milliseconds, colour::text);
}

}  // namespace

void profile_tool(Context& ui) {
  if (ui.status.profile) launches_table(*ui.status.profile);
  if (!ui.status.profile && ui.status.error.empty()) text("Compiling and timing the kernels...", colour::dim);
  ImGui::Separator();
  frame_graph(ui.status.frame_times);
  wrapped_text("While this is open, each change runs the whole stack, with nothing cached.",
               ImGui::GetContentRegionAvail().x, colour::dim);
}

}  // namespace tt::ui
