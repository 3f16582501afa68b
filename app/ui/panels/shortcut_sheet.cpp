#include <algorithm>

#include "app/ui/actions.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

/// A line with no `how` is a heading.
struct SheetLine {
  std::string how;
  std::string what;
};

std::vector<SheetLine> sheet_lines(const Context& ui) {
  std::vector<SheetLine> lines{{"", "Mouse"},
                               {"Wheel", "Zoom about the pointer"},
                               {"Drag", "Pan, or reorder the stack"},
                               {"Double click", "Enlarge a pane, and go back"},
                               {"Right click", "Choose what a pane shows"},
                               {"Shift+drag", "Mark a region"},
                               {"Ctrl+drag", "Draw a line to profile"},
                               {"Ctrl+click", "Pin a probe"},
                               {"Drop a file", "Open it, or restore its stack"}};
  std::string_view menu;
  for (const Action& action : all_actions()) {
    if (action.key == 0 || action.menu.empty()) continue;
    if (std::exchange(menu, action.menu) != action.menu) lines.push_back({"", std::string(menu)});
    lines.push_back({shortcut_text(ui, action.shortcut()), action.label});
  }
  return lines;
}

}  // namespace

void shortcut_sheet(Context& ui) {
  if (std::exchange(ui.state.open_help, false)) ImGui::OpenPopup("help");
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  if (!ImGui::BeginPopup("help")) return;
  const std::vector<SheetLine> lines = sheet_lines(ui);
  const int rows = divide_up(static_cast<int>(lines.size()), std::clamp(static_cast<int>(window.x / em(19)), 1, 4));
  ImGui::BeginGroup();
  for (int row = 0; const auto& [how, what] : lines) {
    ++row;
    if (row > rows || (row == rows && how.empty())) {
      ImGui::EndGroup();
      ImGui::SameLine(0, em(1.5F));
      ImGui::BeginGroup();
      row = 0;
    }
    text(how.empty() ? what : how, how.empty() ? colour::accent : colour::dim);
    if (how.empty()) continue;
    ImGui::SameLine(em(6.2F));
    text(what);
  }
  ImGui::EndGroup();
  close_on_escape();
  ImGui::EndPopup();
}

}  // namespace tt::ui
