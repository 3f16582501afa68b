// The question before a save replaces a file.
#include <fmt/format.h>

#include "app/ui/ui.hpp"
#include "app/ui/widgets/compat.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {

void replace_prompt(Context& ui) {
  using Answer = request::AnswerReplace::Answer;
  if (!ui.status.replacement || ui.state.browser.use) return;
  const Replacement& replacement = *ui.status.replacement;
  if (!begin_dialog("replace")) return;

  const float width = ImGui::GetContentRegionAvail().x;
  wrapped_text(fmt::format("Replace {}?", replacement.path.string()), width);
  wrapped_text(replacement.warning, width, replacement.surprising ? colour::recording : colour::dim);
  ImGui::Spacing();

  // The Enter that gave the name may still be held, and must not answer this too.
  const bool entered = !ImGui::IsWindowAppearing() && key_pressed(ImGuiKey_Enter, false);
  std::optional<Answer> answer;
  if (ImGui::Button("Replace") || entered) answer = Answer::replace;
  ImGui::SameLine();
  if (ImGui::Button("Choose another name")) answer = Answer::rename;
  ImGui::SameLine();
  if (ImGui::Button("Cancel") || key_pressed(ImGuiKey_Escape, false)) answer = Answer::cancel;
  if (answer) {
    ui.emit(request::AnswerReplace{*answer});
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace tt::ui
