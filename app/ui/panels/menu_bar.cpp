#include "app/ui/actions.hpp"
#include "app/ui/widgets/widgets.hpp"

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

}  // namespace

void menu_items(Context& ui, std::string_view menu) {
  for (const Action& action : all_actions()) {
    if (action.menu != menu) continue;
    if (action.starts_group) ImGui::Separator();
    const bool checked = action.checked != nullptr && action.checked(ui);
    const bool enabled = action.enabled == nullptr || action.enabled(ui);
    if (ImGui::MenuItem(action.label, shortcut_text(ui, action.shortcut()).c_str(), checked, enabled)) action.run(ui);
    if (action.label == std::string_view("Open a folder...")) recent_menu(ui);
  }
  if (menu != "Presets") return;
  ImGui::Separator();
  for (const std::string& name : builtin_preset_names()) {
    if (ImGui::MenuItem(name.c_str())) load_builtin_preset(ui, name);
  }
}

void menu_bar(Context& ui) {
  if (!ImGui::BeginMainMenuBar()) return;
  for (const char* const menu :
       {"File", "Edit", "Presets", "View", "Panes", "Inspect", "Compare", "Playback", "Help"}) {
    if (!ImGui::BeginMenu(menu)) continue;
    menu_items(ui, menu);
    close_on_escape();
    ImGui::EndMenu();
  }
  shortcut_sheet(ui);
  command_palette(ui);
  ImGui::EndMainMenuBar();
}

}  // namespace tt::ui
