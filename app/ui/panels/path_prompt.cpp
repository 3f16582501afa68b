// The path field that stands in where the desktop has no file dialog.
#include <cstdlib>

#include "app/ui/ui.hpp"
#include "app/ui/widgets/compat.hpp"
#include "app/ui/widgets/widgets.hpp"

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
  if (!begin_dialog("path")) return;

  text(use.title());
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered =
      ImGui::InputTextWithHint("##path", "Path", state.path.data(), state.path.size(),
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  const Path path = with_home(state.path.data());
  text("Install zenity or kdialog to browse for files.", colour::dim);

  const bool accepted = (ImGui::Button(use.saves() ? "Save" : "Open") || entered) && !path.empty();
  ImGui::SameLine();
  if (accepted) ui.emit(request::UsePath{use, path});
  if (ImGui::Button("Cancel") || key_pressed(ImGuiKey_Escape) || accepted) {
    state.path_use.reset();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace tt::ui
