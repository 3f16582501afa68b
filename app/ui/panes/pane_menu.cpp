#include "app/ui/actions.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/panes/panes.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

void source_rows(Context& ui, const std::function<void(std::size_t)>& choose) {
  long_list(std::ssize(ui.document.sources), [&](std::size_t place) {
    if (row(ui.document.sources[place].title, place == ui.pane().source, em(14))) choose(place);
  });
}

void show_menu(Context& ui) {
  std::vector<std::string> names = ui.document.images(ui.pane());
  names.emplace(names.begin());
  for (const std::string& name : names) {
    ImGui::PushID(name.c_str());
    if (row(image_label(ui.document, ui.pane(), name), name == ui.document.shown_image(ui.pane()), em(14)))
      ui.set(&Pane::image, name);
    ImGui::PopID();
  }
}

/// Opens a pane with the difference between what this one shows and another image.
void difference_menu(Context& ui) {
  const auto open = [&](const std::string& other, const std::optional<SourceName>& reference) {
    Pane pane = ui.pane();
    pane.other = other;
    pane.reference = reference;
    pane.view.versus = Versus::difference;
    ui.emit(edit::AddPane{pane});
  };
  for (const std::string& name : ui.document.images(ui.pane())) {
    ImGui::PushID(name.c_str());
    if (row(image_label(ui.document, ui.pane(), name), false, em(14))) open(name, ui.pane().reference);
    ImGui::PopID();
  }
  if (ui.document.sources.size() < 2) return;
  ImGui::Separator();
  source_rows(ui, [&](std::size_t place) { open(std::string(reference_input), ui.document.sources[place].name); });
}

}  // namespace

void pane_menu(Context& ui) {
  if (!ImGui::BeginPopup("pane")) return;
  if (ImGui::BeginMenu("Source")) {
    source_rows(ui, [&](std::size_t place) { ui.set(&Pane::source, place); });
    ImGui::EndMenu();
  }
  if (ImGui::BeginMenu("Image")) {
    show_menu(ui);
    ImGui::EndMenu();
  }
  if (ImGui::BeginMenu("New pane with the difference from")) {
    difference_menu(ui);
    ImGui::EndMenu();
  }
  ImGui::Separator();
  menu_items(ui, "Panes");
  close_on_escape();
  ImGui::EndPopup();
}

}  // namespace tt::ui
