// The searchable list of filters.
#include <algorithm>
#include <cctype>

#include "app/ui/compat.hpp"
#include "app/ui/ui.hpp"
#include "app/ui/widgets.hpp"

namespace tt::ui {
namespace {

bool contains(std::string_view text, std::string_view part) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

/// Names that start with the query come first, then other names, then groups, then the help.
std::vector<const FilterInfo*> matches(std::string_view query) {
  const auto rank = [&](const FilterInfo* filter) {
    if (contains(filter->name.substr(0, query.size()), query)) return 0;
    if (contains(filter->name, query)) return 1;
    if (contains(filter->group, query)) return 2;
    return contains(filter->help, query) ? 3 : 4;
  };
  std::vector<const FilterInfo*> found;
  for (int wanted = 0; wanted < 4; ++wanted) {
    for (const FilterInfo& filter : all_filters()) {
      if (rank(&filter) == wanted) found.push_back(&filter);
    }
  }
  return found;
}

/// Returns the filter that was clicked, if any.
const FilterInfo* list(State& state, const std::vector<const FilterInfo*>& found, bool follow_choice) {
  const FilterInfo* clicked = nullptr;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
  ImGui::BeginChild("list", {0, std::min(em(19), ImGui::GetIO().DisplaySize.y / 2)});
  for (int i = 0; const FilterInfo* filter : found) {
    if (ImGui::Selectable(filter->name.c_str(), i == state.search_choice)) clicked = filter;
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    if (ImGui::IsItemHovered() && (moved.x != 0 || moved.y != 0)) state.search_choice = i;
    if (follow_choice && i == state.search_choice) ImGui::SetScrollHereY();
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(filter->group.c_str()).x - em(0.3F));
    text(filter->group, colour::dim);
    ++i;
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  return clicked;
}

}  // namespace

void filter_list(Context& ui) {
  State& state = ui.state;
  if (std::exchange(state.open_filter_list, false)) {
    state.search = {};
    state.search_choice = 0;
    ImGui::OpenPopup("filters");
  }
  const float width = em(18);
  ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y + em(0.2F)}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({width, 0});
  if (!ImGui::BeginPopup("filters")) return;

  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool typed = ImGui::InputTextWithHint("##search", "Search", state.search.data(), state.search.size());
  const auto found = matches(state.search.data());
  const int step = static_cast<int>(key_pressed(ImGuiKey_DownArrow)) - static_cast<int>(key_pressed(ImGuiKey_UpArrow));
  state.search_choice =
      typed ? 0 : std::clamp(state.search_choice + step, 0, std::max(static_cast<int>(found.size()) - 1, 0));

  const FilterInfo* chosen = list(state, found, typed || step != 0);
  ImGui::Separator();
  wrapped_text(found.empty() ? "No filter matches." : found[state.search_choice]->help,
               ImGui::GetContentRegionAvail().x, colour::dim);
  if (key_pressed(ImGuiKey_Enter) && !found.empty()) chosen = found[state.search_choice];
  if (chosen != nullptr) {
    ui.emit(edit::AddStage{chosen->name});
    state.adding_stage = true;
  }
  if (chosen != nullptr || key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace tt::ui
