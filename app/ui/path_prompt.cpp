// The path field that stands in where the desktop has no file dialog.
#include <cstdlib>

#include "app/ui/compat.hpp"
#include "app/ui/ui.hpp"
#include "app/ui/widgets.hpp"

namespace tt::ui {
namespace {

Path with_home(const std::string& typed) {
  const char* const home = std::getenv("HOME");
  return typed.starts_with("~/") && home != nullptr ? Path(home) / typed.substr(2) : Path(typed);
}

}  // namespace

void path_prompt(Context& ui) {
  State& state = ui.state;
  if (!state.path_use) return;
  const PathUse use = *state.path_use;
  if (!ImGui::IsPopupOpen("path")) ImGui::OpenPopup("path");
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 3}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(32), window.x), 0});
  if (!ImGui::BeginPopupModal("path", nullptr, ImGuiWindowFlags_NoDecoration)) return;

  text(use.title());
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered =
      ImGui::InputTextWithHint("##path", "Path", state.path.data(), state.path.size(),
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  const Path path = with_home(state.path.data());
  std::error_code unreadable;
  const bool replaces =
      use.saves() && use.kind != PathUse::Kind::new_kernel && std::filesystem::exists(path, unreadable);
  text(replaces ? "That file exists, and will be replaced." : "Install zenity or kdialog to browse for files.",
       replaces ? colour::text : colour::dim);

  const char* const save = replaces ? "Replace" : "Save";
  const bool accepted = (ImGui::Button(use.saves() ? save : "Open") || entered) && !path.empty();
  ImGui::SameLine();
  if (accepted) ui.emit(request::UsePath{use, path});
  if (ImGui::Button("Cancel") || key_pressed(ImGuiKey_Escape) || accepted) {
    state.path_use.reset();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace tt::ui
