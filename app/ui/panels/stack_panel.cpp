#include <fmt/format.h>

#include "app/common/measurement_text.hpp"
#include "app/ui/ui.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

void stage_menu(Context& ui, std::size_t place) {
  const auto& stages = ui.document.preset.stack.stages;
  const std::string& name = stages[place].name;
  if (!ImGui::BeginPopup("menu")) return;
  if (ImGui::MenuItem("Move up", nullptr, false, place > 0)) ui.emit(edit::MoveStage{name, place - 1});
  if (ImGui::MenuItem("Move down", nullptr, false, place + 1 < stages.size()))
    ui.emit(edit::MoveStage{name, place + 1});
  if (ImGui::BeginMenu("Read from")) {
    from_menu(ui, place);
    ImGui::EndMenu();
  }
  if (ImGui::MenuItem("Show its output", nullptr, ui.pane().image == name))
    ui.set(&Pane::image, ui.pane().image == name ? "" : name);
  if (ImGui::MenuItem("Show it in a new pane")) ui.emit(edit::AddPane{{.source = ui.pane().source, .image = name}});
  ImGui::Separator();
  if (ImGui::MenuItem("Duplicate")) ui.emit(edit::DuplicateStage{name});
  if (ImGui::MenuItem("Reset")) ui.emit(edit::ResetStage{name});
  if (ImGui::MenuItem("Remove")) ui.emit(edit::RemoveStage{name});
  close_on_escape();
  ImGui::EndPopup();
}

/// Makes the last item a handle that can be dragged onto another stage's.
void reorder_by_dragging(Context& ui, std::size_t place) {
  const auto& stages = ui.document.preset.stack.stages;
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload("stage", stages[place].name.c_str(), stages[place].name.size() + 1);
    text(stages[place].name);
    ImGui::EndDragDropSource();
  }
  if (ImGui::BeginDragDropTarget()) {
    if (const ImGuiPayload* dragged = ImGui::AcceptDragDropPayload("stage")) {
      ui.emit(edit::MoveStage{static_cast<const char*>(dragged->Data), place});
    }
    ImGui::EndDragDropTarget();
  }
}

/// The name and the time, as one handle. Returns whether it was clicked.
bool stage_title(Context& ui, std::size_t place, float width) {
  const Stage& stage = ui.document.preset.stack.stages[place];
  std::string time = stage.bypassed ? "off" : "";
  std::string help = stage.filter->help;
  if (const auto found = ui.status.times.find(stage.name); found != ui.status.times.end() && !stage.bypassed) {
    time = found->second.fused ? "fused" : duration_text(found->second.microseconds);
    if (found->second.fused)
      help += "\n\nFused: it runs inside another stage's kernel, and counts in that stage's time.";
  }
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool clicked = ImGui::InvisibleButton("title", {width, ImGui::GetFrameHeight()});
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("menu");
  tooltip(help);
  reorder_by_dragging(ui, place);

  const float y = corner.y + ImGui::GetStyle().FramePadding.y;
  const float time_width = ImGui::CalcTextSize(time.c_str()).x;
  const std::string name = elided(
      stage.name.starts_with(stage.filter->name) ? stage.name : fmt::format("{} ({})", stage.name, stage.filter->name),
      width - time_width - em(0.5F));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({corner.x, y}, stage.bypassed ? colour::dim : colour::text, name.c_str());
  list.AddText({corner.x + width - time_width, y}, colour::dim, time.c_str());
  return clicked;
}

/// Pointing at it shows it larger, and a click shows the stage's output in the active pane.
void stage_thumbnail(Context& ui, const Stage& stage) {
  const auto found = ui.status.stage_thumbnails.find(stage.name);
  const Thumbnail thumbnail = found != ui.status.stage_thumbnails.end() ? found->second : Thumbnail{};
  const float side = ImGui::GetFrameHeight();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool displayed = ui.document.shown_image(ui.pane()) == stage.name;
  if (ImGui::InvisibleButton("thumbnail", {side, side})) ui.set(&Pane::image, displayed ? "" : stage.name);
  draw_thumbnail(thumbnail, {corner.x + 1, corner.y + 1}, side - 2);
  if (displayed) ImGui::GetWindowDrawList()->AddRect(corner, {corner.x + side, corner.y + side}, colour::accent, 2);
  if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
    ImGui::BeginTooltip();
    draw_thumbnail(thumbnail, ImGui::GetCursorScreenPos(), em(7));
    ImGui::Dummy({em(7), em(7)});
    text(displayed ? "Click for the result" : "Click to show it", colour::dim);
    ImGui::EndTooltip();
  }
  ImGui::SameLine(0, em(0.4F));
}

/// Whether the stack applies to the active pane's source. It is offered where that may come as a surprise.
void filtered_choice(Context& ui) {
  const Source& source = ui.document.source();
  if (ui.document.preset.stack.stages.empty() ||
      (source.filtered && ui.document.sources.size() < 2 && source.kind != SourceSpec::Kind::received))
    return;
  ImGui::SameLine(0, em(0.7F));
  if (icon_button("filtered", source.filtered ? Icon::checked : Icon::unchecked,
                  "Whether the stack applies to this source (Shift+F)"))
    ui.emit(edit::SetFiltered{!source.filtered});
  ImGui::SameLine(0, em(0.2F));
  text(elided((source.filtered ? "on " : "off for ") + source.title, ImGui::GetContentRegionAvail().x - em(4)),
       source.filtered ? colour::dim : colour::warning);
}

/// Returns whether the stage's controls are unfolded.
bool stage_header(Context& ui, std::size_t place) {
  const Stage& stage = ui.document.preset.stack.stages[place];
  const ImGuiID folded_id = ImGui::GetID("folded");
  bool folded = ImGui::GetStateStorage()->GetBool(folded_id);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end{corner.x + ImGui::GetContentRegionAvail().x, corner.y + ImGui::GetFrameHeight()};
  ImGui::GetWindowDrawList()->AddRectFilled(corner, end, colour::field, ImGui::GetStyle().FrameRounding);

  if (icon_button("fold", folded ? Icon::folded : Icon::unfolded, "")) folded = !folded;
  ImGui::SameLine(0, 0);
  if (icon_button("on", stage.bypassed ? Icon::unchecked : Icon::checked, stage.bypassed ? "Switch on" : "Bypass")) {
    ui.emit(edit::Bypass{stage.name, !stage.bypassed});
  }
  ImGui::SameLine(0, em(0.3F));
  stage_thumbnail(ui, stage);
  if (stage_title(ui, place, std::max(ImGui::GetContentRegionAvail().x - em(2.8F), 1.0F))) folded = !folded;
  ImGui::SameLine(0, em(0.35F));
  if (icon_button("more", Icon::more, "Move, duplicate, reset")) ImGui::OpenPopup("menu");
  ImGui::SameLine(0, 0);
  if (icon_button("remove", Icon::close, "Remove")) ui.emit(edit::RemoveStage{stage.name});
  stage_menu(ui, place);
  ImGui::GetStateStorage()->SetBool(folded_id, folded);
  return !folded;
}

}  // namespace

void stack_panel(Context& ui, float room_below) {
  ui.state.viewport.thumbnails.stages = true;
  heading("Stack");
  filtered_choice(ui);
  align_right(ImGui::CalcTextSize("+ Add").x + 2 * ImGui::GetStyle().FramePadding.x);
  if (ImGui::Button("+ Add")) ui.state.open_filter_list = true;
  tooltip("Add a filter (A)");
  filter_list(ui);
  ImGui::Spacing();

  const auto& stages = ui.document.preset.stack.stages;
  ImGui::BeginChild("stages", {0, -room_below});
  if (stages.empty()) {
    wrapped_text("No filters yet. Add one, or take a stack from the Presets menu.", ImGui::GetContentRegionAvail().x,
                 colour::dim);
  }
  for (std::size_t place = 0; place < stages.size(); ++place) {
    ImGui::PushID(stages[place].name.c_str());
    if (stage_header(ui, place)) param_controls(ui, place);
    ImGui::PopID();
    ImGui::Spacing();
  }
  if (std::exchange(ui.state.scroll_to_new_stage, false)) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
  // The stage that is being added will be there in the next frame.
  ui.state.scroll_to_new_stage = std::exchange(ui.state.adding_stage, false);
}

}  // namespace tt::ui
