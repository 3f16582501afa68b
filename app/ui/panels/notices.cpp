// Messages over the picture: a standing one at its top, and passing ones at its bottom.
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "app/ui/ui.hpp"
#include "app/ui/widgets/widgets.hpp"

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

/// Returns its height, and sets `answer` if the first button or the second, which may be null, is clicked.
float question(const char* id, const std::string& words, std::array<const char*, 2> buttons, ImVec2 at, float room,
               std::optional<bool>& answer) {
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({std::min(em(20), room), 0});
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  wrapped_text(words, ImGui::GetContentRegionAvail().x);
  if (ImGui::Button(buttons[0])) answer = true;
  if (buttons[1] != nullptr) {
    ImGui::SameLine();
    if (ImGui::Button(buttons[1])) answer = false;
  }
  const float height = ImGui::GetWindowHeight();
  ImGui::End();
  return height;
}

float ask_to_restore(Context& ui, ImVec2 at, float room) {
  std::optional<bool> restore;
  const float height =
      question("recovery", fmt::format("A window did not close properly. It had {}.", ui.status.orphan),
               {"Restore it", "Discard it"}, at, room, restore);
  if (restore) ui.emit(request::Recover{*restore});
  return height;
}

float show_waiting_saves(Context& ui, ImVec2 at, float room) {
  std::optional<bool> cancel;
  const float height = question("saving", ui.status.saving, {"Cancel saving", nullptr}, at, room, cancel);
  if (cancel) ui.emit(request::CancelSaves{});
  return height;
}

float ask_to_allow(Context& ui, ImVec2 at, float room) {
  const std::vector<std::string>& files = ui.status.kernels.unallowed;
  std::optional<bool> allow;
  const float height =
      question("kernels",
               fmt::format("This stack names code that would run on this machine, with all your rights:\n{}",
                           fmt::join(files, "\n")),
               {"Run it", "Bypass it"}, at, room, allow);
  if (allow == true) ui.emit(request::AllowKernels{files});
  for (const Stage& stage : ui.document.preset.stack.stages) {
    if (allow == false && std::ranges::count(files, stage.filter->file) > 0) ui.emit(edit::Bypass{stage.name, true});
  }
  return height;
}

float ask_to_capture(Context& ui, ImVec2 at, float room) {
  const std::vector<std::string>& sources = ui.status.unallowed_captures;
  std::optional<bool> allow;
  const float height =
      question("capture", fmt::format("This would capture your screen or a camera:\n{}", fmt::join(sources, "\n")),
               {"Capture it", "Remove it"}, at, room, allow);
  if (allow == true) ui.emit(request::AllowCapture{sources});
  for (const std::string& source : sources) {
    if (allow == false) ui.emit(edit::ForgetSource{source});
  }
  return height;
}

float ask_for_missing_file(Context& ui, ImVec2 at, float room) {
  const Path& file = ui.status.missing_file;
  std::optional<bool> find;
  const float height = question("missing", fmt::format("This stack needs the file {}.", file.filename().string()),
                                {"Find it...", nullptr}, at, room, find);
  if (find) ui.emit(request::AskForPath{{.kind = PathUse::Kind::find_file, .key = file.string()}});
  return height;
}

}  // namespace

void State::notify(const std::string& text, bool is_error, bool lasts) {
  constexpr std::size_t most = 4;
  // Good news replaces good news: a pile of long paths would hide the picture.
  std::erase_if(notices, [&](const Notice& notice) { return notice.text == text || (!is_error && !notice.is_error); });
  if (notices.size() == most) notices.erase(std::ranges::min_element(notices, {}, &Notice::until));
  const double seconds = is_error ? 12 : 4;
  notices.push_back({text, is_error, lasts ? INFINITY : steady_seconds() + seconds});
}

void notices(Context& ui, ImVec2 corner, ImVec2 size) {
  const float middle = corner.x + size.x / 2;
  bool clicked = false;
  const std::string& error = ui.status.error.empty() ? ui.status.kernels.error : ui.status.error;
  float top = corner.y + em(ui.document.panes.size() > 1 ? 2 : 0.6F);
  if (!ui.status.missing_file.empty()) top += em(0.5F) + ask_for_missing_file(ui, {middle, top}, size.x);
  if (!ui.status.kernels.unallowed.empty()) {
    top += em(0.5F) + ask_to_allow(ui, {middle, top}, size.x);
  } else if (!ui.status.unallowed_captures.empty()) {
    top += em(0.5F) + ask_to_capture(ui, {middle, top}, size.x);
  } else if (const std::string& standing = error.empty() && ui.status.panes.size() < 2 ? ui.status.warning : error;
             !standing.empty()) {
    top += em(0.5F) +
           box("standing", standing, error.empty() ? colour::field : colour::error, {middle, top}, 0, size.x, clicked);
    if (clicked) ImGui::SetClipboardText(standing.c_str());
  }
  if (!ui.status.saving.empty()) top += em(0.5F) + show_waiting_saves(ui, {middle, top}, size.x);
  if (!ui.status.orphan.empty()) ask_to_restore(ui, {middle, top}, size.x);
  float bottom = corner.y + size.y;
  for (int number = 0; Notice & notice : ui.state.notices) {
    bottom -= em(0.5F);
    bottom -= box(fmt::format("notice {}", number++), notice.text + (notice.lasts() ? "\nClick to dismiss." : ""),
                  notice.is_error ? colour::error : colour::field, {middle, bottom}, 1, size.x, clicked);
    if (clicked) notice.until = 0;
  }
}

}  // namespace tt::ui
