// The window's own file dialog, for a served viewer and for desktops that have none.
#include <cstdlib>

#include "app/ui/ui.hpp"
#include "app/ui/widgets/compat.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

using FolderEntry = FolderListing::Entry;

Path home_folder() {
  const char* const home = std::getenv("HOME");
  return home != nullptr ? home : "/";
}

Path typed_path(const FileBrowser& browser) {
  const std::string typed = browser.name.data();
  return typed.starts_with("~/") ? home_folder() / typed.substr(2) : browser.folder / typed;
}

void go_to_folder(Context& ui, const Path& folder, bool keep_name) {
  FileBrowser& browser = ui.state.browser;
  browser.folder = folder;
  browser.filters = false;
  browser.takes_focus = true;
  if (!keep_name) browser.set_name("");
  ui.emit(request::ListFolder{folder});
}

void folder_line(Context& ui, const FolderListing* listing, bool keep_name) {
  if (ImGui::Button("Up") && listing != nullptr) go_to_folder(ui, listing->absolute.parent_path(), keep_name);
  ImGui::SameLine();
  if (ImGui::Button("Home")) go_to_folder(ui, home_folder(), keep_name);
  ImGui::SameLine();
  const std::string path = (listing != nullptr ? listing->absolute : ui.state.browser.folder).string();
  text(elided_path(path, ImGui::GetContentRegionAvail().x), colour::dim);
  tooltip(path);
}

/// What is typed narrows the list. Hidden files are listed once it starts with a dot.
std::vector<const FolderEntry*> matching_entries(const FolderListing& listing, const FileBrowser& browser) {
  const std::string_view typed = browser.filters ? browser.name.data() : "";
  std::vector<const FolderEntry*> entries;
  for (const FolderEntry& entry : listing.entries) {
    if ((!entry.name.starts_with('.') || typed.starts_with('.')) && entry.name.find(typed) != std::string::npos)
      entries.push_back(&entry);
  }
  return entries;
}

/// Returns whether a file has been chosen with a double click.
bool entry_list(Context& ui, const FolderListing& listing, bool keep_name) {
  FileBrowser& browser = ui.state.browser;
  if (!listing.error.empty()) wrapped_text(listing.error, ImGui::GetContentRegionAvail().x, colour::warning);
  const std::vector<const FolderEntry*> entries = matching_entries(listing, browser);
  bool chosen = false;
  long_list(std::ssize(entries), [&](std::size_t place) {
    const FolderEntry& entry = *entries[place];
    row(entry.is_folder ? entry.name + '/' : entry.name, entry.name == browser.name.data());
    if (!ImGui::IsItemClicked()) return;
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (entry.is_folder && twice) go_to_folder(ui, listing.absolute / entry.name, keep_name);
    if (entry.is_folder && (twice || keep_name)) return;
    browser.set_name(entry.name);
    chosen = twice;
  });
  return chosen;
}

bool names_folder(const FolderListing* listing, std::string_view typed) {
  if (typed.ends_with('/') || typed == "..") return true;
  return listing != nullptr && std::ranges::any_of(listing->entries, [&](const FolderEntry& entry) {
           return entry.is_folder && entry.name == typed;
         });
}

}  // namespace

void FileBrowser::set_name(std::string_view text) {
  name = {};
  text.copy(name.data(), name.size() - 1);
}

void file_browser(Context& ui) {
  FileBrowser& browser = ui.state.browser;
  if (!browser.use) return;
  const PathUse use = *browser.use;
  if (!begin_dialog("files")) return;
  if (ImGui::IsWindowAppearing()) go_to_folder(ui, browser.folder, true);
  const FolderListing* listing = ui.status.folder.get();
  if (listing != nullptr && listing->asked != browser.folder) listing = nullptr;

  text(use.title());
  folder_line(ui, listing, use.saves());
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::bar);
  ImGui::BeginChild(listing != nullptr ? listing->absolute.c_str() : "none",
                    {0, std::min(em(16), ImGui::GetIO().DisplaySize.y * 0.4F)}, false,
                    ImGuiWindowFlags_AlwaysUseWindowPadding);
  bool entered = listing != nullptr && entry_list(ui, *listing, use.saves());
  ImGui::EndChild();
  ImGui::PopStyleColor();

  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && std::exchange(browser.takes_focus, false))
    ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  entered |= ImGui::InputTextWithHint("##name", "Name or path", browser.name.data(), browser.name.size(),
                                      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  browser.filters |= ImGui::IsItemEdited();
  entered |= ImGui::Button(use.saves() ? "Save" : "Open");
  ImGui::SameLine();
  bool done = ImGui::Button("Cancel") || key_pressed(ImGuiKey_Escape);

  const std::string_view typed = browser.name.data();
  const bool wants_folder = use.wants_folder();
  if (entered && !wants_folder && names_folder(listing, typed)) {
    go_to_folder(ui, typed_path(browser), false);
    browser.set_name(use.suggested_name());
  } else if (entered && (wants_folder || !typed.empty())) {
    ui.emit(request::UsePath{use, typed.empty() ? real_path(browser.folder) : typed_path(browser)});
    done = true;
  }
  if (done) {
    browser.use.reset();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace tt::ui
