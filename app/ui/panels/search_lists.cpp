// The searchable lists: of filters, and of all that the window can do.
#include <algorithm>
#include <functional>

#include "app/ui/actions.hpp"
#include "app/ui/widgets/compat.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/text.hpp"

namespace tt::ui {
namespace {

struct Entry {
  std::string name;
  std::string aside;  ///< Its group or its shortcut.
  std::string help;
  std::function<void(Context&)> run;
};

bool contains(std::string_view text, std::string_view part) {
  return lowercase(text).find(lowercase(part)) != std::string::npos;
}

/// Names that start with the query come first, then other names with all its words, then asides, then the help.
std::vector<Entry> matches(std::vector<Entry> entries, std::string_view query) {
  const std::vector<std::string> words = split(query, " ");
  const auto rank = [&](const Entry& entry) {
    if (contains(entry.name.substr(0, query.size()), query)) return 0;
    if (std::ranges::all_of(words, [&](const std::string& word) { return contains(entry.name, word); })) return 1;
    if (contains(entry.aside, query)) return 2;
    return contains(entry.help, query) ? 3 : 4;
  };
  std::erase_if(entries, [&](const Entry& entry) { return rank(entry) == 4; });
  std::vector<Entry> found;
  for (int wanted = 0; wanted < 4; ++wanted)
    std::ranges::copy_if(entries, std::back_inserter(found), [&](const Entry& entry) { return rank(entry) == wanted; });
  return found;
}

/// Returns the entry that was clicked, if any.
const Entry* list(State& state, const std::vector<Entry>& found, bool follow_choice) {
  const Entry* clicked = nullptr;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
  ImGui::BeginChild("list", {0, std::min(em(19), ImGui::GetIO().DisplaySize.y / 2)});
  for (int i = 0; const Entry& entry : found) {
    if (ImGui::Selectable((" " + entry.name).c_str(), i == state.search_choice)) clicked = &entry;
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    if (ImGui::IsItemHovered() && (moved.x != 0 || moved.y != 0)) state.search_choice = i;
    if (follow_choice && i == state.search_choice) ImGui::SetScrollHereY();
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(entry.aside.c_str()).x - em(0.3F));
    text(entry.aside, colour::dim);
    ++i;
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  return clicked;
}

void search_popup(Context& ui, const char* id, bool& open, std::vector<Entry> (*entries)(const Context&)) {
  State& state = ui.state;
  if (std::exchange(open, false)) {
    state.search = {};
    state.search_choice = 0;
    ImGui::OpenPopup(id);
  }
  if (!ImGui::BeginPopup(id)) return;

  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool typed = ImGui::InputTextWithHint("##search", "Search", state.search.data(), state.search.size());
  const std::vector<Entry> found = matches(entries(ui), state.search.data());
  const int step = static_cast<int>(key_pressed(ImGuiKey_DownArrow)) - static_cast<int>(key_pressed(ImGuiKey_UpArrow));
  state.search_choice =
      typed ? 0 : std::clamp(state.search_choice + step, 0, std::max(static_cast<int>(found.size()) - 1, 0));

  const Entry* chosen = list(state, found, typed || step != 0);
  ImGui::Separator();
  wrapped_text(found.empty() ? "Nothing matches." : found[state.search_choice].help, ImGui::GetContentRegionAvail().x,
               colour::dim);
  if (key_pressed(ImGuiKey_Enter) && !found.empty()) chosen = &found[state.search_choice];
  if (chosen != nullptr) chosen->run(ui);
  if (chosen != nullptr || key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

std::vector<Entry> filter_entries(const Context& /*ui*/) {
  std::vector<Entry> entries;
  for (const FilterInfo& filter : all_filters()) {
    entries.push_back({filter.name, filter.group, filter.help, [&filter](Context& ui) {
                         ui.emit(edit::AddStage{filter.name});
                         ui.state.adding_stage = true;
                       }});
  }
  return entries;
}

std::vector<Entry> command_entries(const Context& ui) {
  std::vector<Entry> entries;
  for (const Action& action : all_actions()) {
    if (!action.menu.empty() && (action.enabled == nullptr || action.enabled(ui)))
      entries.push_back({action.label, shortcut_text(ui, action.shortcut()),
                         fmt::format("In the {} menu.", action.menu), action.run});
  }
  for (Entry& entry : filter_entries(ui)) {
    entry.name.insert(0, "Add ");
    entries.push_back(std::move(entry));
  }
  for (const std::string& name : builtin_preset_names()) {
    entries.push_back({fmt::format("Load {}", name), "Preset", "It takes the place of the stack.",
                       [name](Context& context) { load_builtin_preset(context, name); }});
  }
  return entries;
}

}  // namespace

void filter_list(Context& ui) {
  ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y + em(0.2F)}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({std::max(em(18), ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x), 0});
  search_popup(ui, "filters", ui.state.open_filter_list, filter_entries);
}

void command_palette(Context& ui) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, em(3)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({std::min(em(26), window.x), 0});
  search_popup(ui, "commands", ui.state.open_palette, command_entries);
}

}  // namespace tt::ui
