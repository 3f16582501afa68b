// The right panel: the stack and, under it, the tools' tabs.
#include <algorithm>

#include "app/ui/ui.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

void height_grip(float& share) {
  ImGui::InvisibleButton("grip", {ImGui::GetContentRegionAvail().x, em(0.3F)});
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const ImVec2 middle{(low.x + high.x) / 2, std::floor((low.y + high.y) / 2)};
  ImGui::GetWindowDrawList()->AddRectFilled({middle.x - em(), middle.y - 1}, {middle.x + em(), middle.y + 1},
                                            lit ? colour::text : colour::track);
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActive())
    share = std::clamp(share - ImGui::GetIO().MouseDelta.y / ImGui::GetWindowHeight(), 0.2F, 0.9F);
}

void tabs(Context& ui) {
  const Tool open = ui.document.inspection.tool;
  const auto names = std::span(tool_names).subspan(1);
  const float icon = open != Tool::none ? em(1.4F) : 0;
  if (const int clicked = segments("tabs", names, static_cast<int>(open) - 1, icon); clicked >= 0) {
    const auto tool = static_cast<Tool>(clicked + 1);
    ui.set(&Inspection::tool, tool == open ? Tool::none : tool);
  }
  if (open == Tool::none) return;
  bool& enlarged = ui.state.tools_enlarged;
  ImGui::SameLine(0, em(0.25F));
  if (icon_button("enlarge", enlarged ? Icon::shrink : Icon::enlarge,
                  enlarged ? "Bring the stack back (Shift+Z)" : "Give the tool more room (Shift+Z)"))
    enlarged = !enlarged;
}

}  // namespace

void right_panel(Context& ui) {
  const Tool tool = ui.document.inspection.tool;
  const float tools_height = tool == Tool::none ? ImGui::GetFrameHeightWithSpacing()
                                                : std::floor(ui.state.tool_share * ImGui::GetWindowHeight());
  if (tool == Tool::none || !ui.state.tools_enlarged) {
    program_controls(ui);
    stack_panel(ui, tools_height);
    if (tool != Tool::none) height_grip(ui.state.tool_share);
  }
  tabs(ui);
  if (tool == Tool::none) return;
  ImGui::BeginChild(static_cast<ImGuiID>(tool));
  constexpr std::array tools{inspect_tool, compare_tool, tune_tool, profile_tool};
  tools.at(static_cast<int>(tool) - 1)(ui);
  ImGui::EndChild();
}

}  // namespace tt::ui
