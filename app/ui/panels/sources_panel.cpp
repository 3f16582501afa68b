#include <fmt/format.h>

#include <algorithm>

#include "app/common/measurement_text.hpp"
#include "app/ui/ui.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "media/sources/pattern.hpp"

namespace tt::ui {
namespace {

float row_height() { return 2 * ImGui::GetTextLineHeight(); }

void source_menu(Context& ui, std::size_t place) {
  if (!ImGui::BeginPopup("source")) return;
  const Source& source = ui.document.sources[place];
  if (ImGui::MenuItem("Show in a new pane", "Ctrl+click")) ui.emit(edit::AddPane{{.source = place}});
  if (ImGui::BeginMenu("Lay over the active pane as", place != ui.pane().source)) {
    for (auto role = static_cast<int>(Role::mask); role < std::ssize(role_names); ++role) {
      if (ImGui::MenuItem(std::string(role_names.at(role)).c_str()))
        ui.emit(edit::AddOverlay{ui.document.source().name, {static_cast<Role>(role), source.name}});
    }
    ImGui::EndMenu();
  }
  if (ImGui::MenuItem("Close", nullptr, false, ui.document.sources.size() > 1)) ui.emit(edit::CloseSource{place});
  close_on_escape();
  ImGui::EndPopup();
}

std::optional<std::string> score_text(const SourceScores* scores, const Source& source) {
  if (scores == nullptr) return std::nullopt;
  if (const auto found = scores->scores.find(source.name); found != scores->scores.end())
    return metric_text(found->second, scores->metric);
  return scores->errors.contains(source.name) ? std::optional("no score") : std::nullopt;
}

/// A thumbnail, the title, and under that the score or the shape. The cross shows while the pointer is over it.
void source_row(Context& ui, std::size_t place, const SourceScores* scores) {
  const Source& source = ui.document.sources[place];
  const auto found = ui.status.summaries.find(source.name);
  const SourceSummary summary = found != ui.status.summaries.end() ? found->second : SourceSummary{};
  ui.state.viewport.thumbnails.sources.push_back(place);

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), row_height()};
  const bool clicked = ImGui::Selectable("##row", place == ui.pane().source, 0, size);
  const bool closable =
      ui.document.sources.size() > 1 && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  const bool on_cross = closable && ImGui::GetIO().MousePos.x > corner.x + size.x - em(1.15F);
  if (clicked && on_cross) ui.emit(edit::CloseSource{place});
  if (clicked && !on_cross)
    ui.emit(ImGui::GetIO().KeyCtrl ? Edit{edit::AddPane{{.source = place}}} : Edit{edit::SelectSource{place}});
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("source");
  tooltip(on_cross ? "Close"
                   : fmt::format("{}\n{}", source.on_disk() ? source.name.text : source.title, summary.shape));
  source_menu(ui, place);

  draw_thumbnail(summary.thumbnail, corner, size.y);
  const float left = corner.x + size.y + em(0.4F);
  const float room = corner.x + size.x - left;
  const bool displayed = std::ranges::count(ui.document.panes, place, &Pane::source) > 0;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({left, corner.y}, displayed ? colour::text : colour::unshown,
               elided_path(source.title, room - (closable ? em(1.15F) : 0)).c_str());
  const float font = em(0.9F);
  list.AddText(nullptr, font, {left, corner.y + size.y / 2 + 1}, colour::dim,
               elided(score_text(scores, source).value_or(summary.shape), room * ImGui::GetFontSize() / font).c_str());
  if (closable)
    draw_icon(list, Icon::close, {corner.x + size.x - em(0.55F), corner.y + size.y / 4},
              on_cross ? colour::text : colour::dim);
}

void open_sources(Context& ui) {
  const float line = row_height() + ImGui::GetStyle().ItemSpacing.y;
  const auto count = static_cast<float>(ui.document.sources.size());
  const float height = line * std::min(count, std::max(std::floor(0.45F * ImGui::GetWindowHeight() / line), 2.0F));
  if (ImGui::BeginChild("open", {0, height})) {
    if (std::exchange(ui.state.listed_source, ui.pane().source) != ui.pane().source) {
      const float top = line * static_cast<float>(ui.pane().source);
      ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top + line - height, top));
    }
    const SourceScores* const scores = current_scores(ui);
    long_list(std::ssize(ui.document.sources), [&](std::size_t place) { source_row(ui, place, scores); }, line);
  }
  ImGui::EndChild();
}

void live_sources(Context& ui) {
  if (ImGui::Selectable("screen or window...")) {
    ui.emit(request::ListCaptures{});
    ImGui::OpenPopup("captures");
  }
  if (ImGui::Selectable("camera")) ui.emit(request::Open{{"camera:0"}});
  if (!ImGui::BeginPopup("captures")) return;
  for (const CaptureChoice& choice : ui.status.captures) {
    ImGui::PushID(&choice);
    if (row(choice.label, false, em(20))) ui.emit(request::Open{{choice.source}});
    tooltip(choice.source);
    ImGui::PopID();
  }
  close_on_escape();
  ImGui::EndPopup();
}

void built_in_sources(Context& ui) {
  const auto offer = [&](const std::string& label, const std::string& source) {
    if (ImGui::Selectable(label.c_str())) ui.emit(edit::OpenSources{{SourceSpec::parse(source)}});
  };
  offer("photograph", "sample:");
  offer("3D scene", "scene:");
  for (const std::string& name : pattern_names()) offer(name, "pattern:" + name);
}

}  // namespace

void sources_panel(Context& ui) {
  const std::size_t count = ui.document.sources.size();
  heading(count > 9 ? fmt::format("{} of {}", ui.pane().source + 1, count) : "Sources");
  align_right(ImGui::CalcTextSize("Open").x + 2 * ImGui::GetStyle().FramePadding.x);
  if (ImGui::Button("Open")) ui.emit(request::AskForPath{{PathUse::Kind::open_picture}});
  ImGui::Spacing();
  open_sources(ui);
  source_details(ui);
  overlay_list(ui);

  if (!ui.document.preset.inputs.empty()) {
    ImGui::Spacing();
    heading("Inputs");
  }
  for (const auto& [name, source] : ui.document.preset.inputs) {
    text(elided(name + " = " + Path(source.text).filename().string(), ImGui::GetContentRegionAvail().x));
    tooltip(source.text);
  }

  ImGui::Spacing();
  if (folding_heading("Live", false)) live_sources(ui);
  if (folding_heading("Built in", false)) built_in_sources(ui);
}

}  // namespace tt::ui
