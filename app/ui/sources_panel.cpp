#include <algorithm>

#include "app/ui/ui.hpp"
#include "app/ui/widgets.hpp"
#include "media/pattern.hpp"

namespace tt::ui {
namespace {

void open_sources(Context& ui) {
  const auto& sources = ui.document.sources;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const bool closable = sources.size() > 1;
    const float width = ImGui::GetContentRegionAvail().x - (closable ? em(1.5F) : 0);
    if (row(sources[i].label(), i == ui.document.current, std::max(width, 1.0F)))
      ui.emit(edit::OpenSource{sources[i].text});
    if (sources[i].kind == SourceSpec::Kind::file) tooltip(sources[i].text);
    if (closable) {
      align_right(em(1.15F));
      ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
      if (icon_button("close", Icon::close, "Close")) ui.emit(edit::CloseSource{i});
      ImGui::PopStyleVar();
    }
    ImGui::PopID();
  }
}

void built_in_sources(Context& ui) {
  const auto offer = [&](const std::string& label, const std::string& source) {
    if (ImGui::Selectable(label.c_str())) ui.emit(edit::OpenSource{source});
  };
  offer("photograph", "sample:");
  offer("3D scene", "scene:");
  for (const std::string& name : pattern_names()) offer(name, "pattern:" + name);
}

}  // namespace

void sources_panel(Context& ui) {
  heading("Sources");
  align_right(ImGui::CalcTextSize("Open").x + 2 * ImGui::GetStyle().FramePadding.x);
  if (ImGui::Button("Open")) ui.emit(request::AskForPath{{PathUse::Kind::open_picture}});
  ImGui::Spacing();
  open_sources(ui);

  if (!ui.document.preset.inputs.empty()) {
    ImGui::Spacing();
    heading("Inputs");
  }
  for (const auto& [name, source] : ui.document.preset.inputs) {
    text(elided(name + " = " + Path(source).filename().string(), ImGui::GetContentRegionAvail().x));
    tooltip(source);
  }

  ImGui::Spacing();
  heading("Built in");
  built_in_sources(ui);
}

}  // namespace tt::ui
