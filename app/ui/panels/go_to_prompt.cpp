#include "app/ui/fields.hpp"
#include "app/ui/widgets/compat.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/param.hpp"

namespace tt::ui {
namespace {

/// It takes a pixel as the window writes one, "(412, 96)", and with any of those signs left out.
std::optional<Pixel> pixel_in(std::string_view typed, const ImageDesc& image) {
  const std::vector<std::string> words = split(typed, " ,()[]");
  if (words.size() != 2) return std::nullopt;
  const auto x = parse_count(words[0]);
  const auto y = parse_count(words[1]);
  if (!x || !y || *x >= image.width || *y >= image.height) return std::nullopt;
  return Pixel{static_cast<int>(*x), static_cast<int>(*y)};
}

}  // namespace

void go_to_prompt(Context& ui) {
  State& state = ui.state;
  if (!state.open_go_to || !begin_dialog("go to")) return;
  const ImageDesc image = ui.shown().shown.value_or(ImageDesc{1, 1});
  text("Go to a pixel");
  if (ImGui::IsWindowAppearing()) state.search = {};
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered = ImGui::InputTextWithHint("##pixel", "x, y", state.search.data(), state.search.size(),
                                                ImGuiInputTextFlags_EnterReturnsTrue);
  const std::optional<Pixel> pixel = pixel_in(state.search.data(), image);
  text(fmt::format("From 0, 0 to {}, {}", image.width - 1, image.height - 1),
       pixel || state.search[0] == 0 ? colour::dim : colour::warning);
  const bool accepted = (ImGui::Button("Go") || entered) && pixel;
  ImGui::SameLine();
  if (accepted) {
    go_to(ui, *pixel);
    Inspection inspection = ui.document.inspection;
    if (std::ranges::count(inspection.probes, *pixel) == 0) inspection.toggle_probe(*pixel);
    ui.emit(edit::SetInspection{inspection});
  }
  if (ImGui::Button("Cancel") || key_pressed(ImGuiKey_Escape) || accepted) {
    state.open_go_to = false;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace tt::ui
