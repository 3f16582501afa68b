#include "app/ui/actions.hpp"
#include "app/ui/widgets.hpp"

namespace tt::ui {
namespace {

void recent_menu(Context& ui) {
  if (!ImGui::BeginMenu("Open a recent one", !ui.status.settings.recent.empty())) return;
  for (const SourceName& source : ui.status.settings.recent) {
    ImGui::PushID(&source);
    if (row(Path(source.text).filename().string(), false, em(16))) ui.emit(request::Open{{source}});
    tooltip(source.text);
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void menu_items(Context& ui, std::string_view menu) {
  for (const Action& action : all_actions()) {
    if (action.menu != menu) continue;
    if (action.starts_group) ImGui::Separator();
    const bool checked = action.checked != nullptr && action.checked(ui);
    const bool enabled = action.enabled == nullptr || action.enabled(ui);
    if (ImGui::MenuItem(action.label, action.shortcut().c_str(), checked, enabled)) action.run(ui);
    if (action.label == std::string_view("Open a folder...")) recent_menu(ui);
  }
  if (menu != "Presets") return;
  ImGui::Separator();
  for (const std::string& name : builtin_preset_names()) {
    if (ImGui::MenuItem(name.c_str()))
      ui.emit(edit::LoadPreset{{builtin_preset(name).stack, ui.document.preset.inputs}});
  }
}

void help(Context& ui) {
  if (std::exchange(ui.state.open_help, false)) ImGui::OpenPopup("help");
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  if (!ImGui::BeginPopup("help")) return;
  const auto line = [](std::string_view how, std::string_view what) {
    text(how, colour::dim);
    ImGui::SameLine(em(9));
    text(what);
  };
  line("Wheel", "Zoom about the pointer");
  line("Drag the picture", "Pan");
  line("Drag a stage", "Reorder the stack");
  line("Drop a file or folder", "Open it, or restore the stack that it holds");
  ImGui::Separator();
  for (const Action& action : all_actions()) {
    if (action.key != 0 && !action.menu.empty()) line(action.shortcut(), action.label);
  }
  close_on_escape();
  ImGui::EndPopup();
}

}  // namespace

void menu_bar(Context& ui) {
  if (!ImGui::BeginMainMenuBar()) return;
  for (const char* const menu : {"File", "Edit", "Presets", "View", "Playback", "Help"}) {
    if (!ImGui::BeginMenu(menu)) continue;
    menu_items(ui, menu);
    close_on_escape();
    ImGui::EndMenu();
  }
  help(ui);
  ImGui::EndMainMenuBar();
}

}  // namespace tt::ui
