// Messages over the picture: a standing one at its top, and passing ones at its bottom.
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "app/ui/ui.hpp"
#include "app/ui/widgets.hpp"

namespace tt::ui {
namespace {

/// Returns its height. A click on it sets `clicked`.
float box(const std::string& id, const std::string& words, ImU32 background, ImVec2 at, float pivot_y, float room,
          bool& clicked) {
  const ImVec2 padding = ImGui::GetStyle().WindowPadding;
  const float wrap = std::max(room - 2 * padding.x - em(2), em(4));
  const ImVec2 size = ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap);
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, {0.5F, pivot_y});
  ImGui::SetNextWindowSize({size.x + 2 * padding.x, size.y + 2 * padding.y});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
  ImGui::Begin(id.c_str(), nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  wrapped_text(words, wrap);
  clicked = ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  ImGui::End();
  ImGui::PopStyleColor();
  return size.y + 2 * padding.y;
}

void recovery_offer(Context& ui, ImVec2 at, float room) {
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({std::min(em(20), room), 0});
  ImGui::Begin("recovery", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  wrapped_text(fmt::format("A window did not close properly. It had {}.", ui.status.orphan),
               ImGui::GetContentRegionAvail().x);
  if (ImGui::Button("Restore it")) ui.emit(request::Recover{true});
  ImGui::SameLine();
  if (ImGui::Button("Discard it")) ui.emit(request::Recover{false});
  ImGui::End();
}

}  // namespace

void State::notify(const std::string& text, bool is_error) {
  constexpr std::size_t most = 4;
  // Good news replaces good news: a pile of long paths would hide the picture.
  std::erase_if(notices, [&](const Notice& notice) { return notice.text == text || (!is_error && !notice.is_error); });
  if (notices.size() == most) notices.erase(notices.begin());
  notices.push_back({text, is_error, glfwGetTime() + (is_error ? 12 : 4)});
}

void notices(Context& ui, ImVec2 corner, ImVec2 size) {
  const float middle = corner.x + size.x / 2;
  bool clicked = false;
  const bool failed = !ui.status.error.empty();
  float top = corner.y + em(0.6F);
  if (const std::string& standing = failed ? ui.status.error : ui.status.caveat; !standing.empty())
    top +=
        em(0.5F) + box("standing", standing, failed ? colour::error : colour::field, {middle, top}, 0, size.x, clicked);
  if (!ui.status.orphan.empty()) recovery_offer(ui, {middle, top}, size.x);
  float bottom = corner.y + size.y;
  for (int number = 0; Notice & notice : ui.state.notices) {
    bottom -= em(0.5F);
    bottom -= box(fmt::format("notice {}", number++), notice.text, notice.is_error ? colour::error : colour::field,
                  {middle, bottom}, 1, size.x, clicked);
    if (clicked) notice.until = 0;
  }
}

}  // namespace tt::ui
