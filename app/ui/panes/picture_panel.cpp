// The pointer over the panes. The pictures themselves are the canvas's.
#include <algorithm>

#include "app/ui/panes/panes.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

/// Four notches of the wheel double the zoom.
constexpr double notches_to_double = 4;

double pixels_per_unit() { return ImGui::GetIO().DisplayFramebufferScale.x; }

// Between the canvas and the present window, which covers it.

Point on_canvas(ImVec2 point) {
  const ImVec2 corner = ImGui::GetWindowPos();
  return {(point.x - corner.x) * pixels_per_unit() + 0.5, (point.y - corner.y) * pixels_per_unit() + 0.5};
}

void invisible_button(const char* id, const Region& region, ImGuiButtonFlags flags = 0) {
  const auto units = [](int pixels) { return static_cast<float>(pixels / pixels_per_unit()); };
  ImGui::SetCursorPos({units(region.x), units(region.y)});
  ImGui::InvisibleButton(id, {std::max(units(region.width), 1.0F), std::max(units(region.height), 1.0F)}, flags);
}

bool was_dragged() {
  const ImGuiIO& io = ImGui::GetIO();
  return io.MouseDragMaxDistanceSqr[0] > io.MouseDragThreshold * io.MouseDragThreshold;
}

/// The image of a pane that lies at a point of the canvas.
struct Hit {
  ImageDesc image;
  Projection projection;
};

Hit hit_at(const Context& ui, const PaneLayout& layout, Point point) {
  const PaneStatus& status = ui.status.pane(layout.id);
  if (layout.grid) return {{layout.picture.width, layout.picture.height}, layout.project(layout.picture)};
  const bool left = point.x < layout.area.x + layout.view.split({layout.area.width, layout.area.height});
  const ImageDesc shown = status.shown.value_or(ImageDesc{1, 1});
  const ImageDesc image = left ? status.other.value_or(shown) : shown;
  return {image, layout.project(size_of(image), left)};
}

/// Comes before the pane's own button, so that it gets the pointer first.
void wipe_handle(Context& ui, const PaneLayout& layout) {
  const Region& area = layout.area;
  const auto width = static_cast<int>(em() * pixels_per_unit());
  invisible_button("wipe",
                   {area.x + layout.view.split({area.width, area.height}) - width / 2, area.y, width, area.height});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (!ImGui::IsItemActive()) return;
  View view = ui.document.find_pane(layout.id)->view;
  view.wipe_at = std::clamp((std::floor(on_canvas(ImGui::GetIO().MousePos).x) - area.x) / area.width, 0.0, 1.0);
  if (view.wipe_at != layout.view.wipe_at) ui.emit(edit::SetView{layout.id, view});
}

/// With Shift, a drag marks a region and a click clears it. With Ctrl, a drag draws a line and a click pins a probe.
void mark(Context& ui, const Hit& hit) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto pixel_at = [&](ImVec2 point) {
    const Pixel pixel = hit.projection.pixel_at(on_canvas(point));
    return Pixel{std::clamp(pixel.x, 0, hit.image.width - 1), std::clamp(pixel.y, 0, hit.image.height - 1)};
  };
  const Line line{pixel_at(io.MouseClickedPos[0]), pixel_at(io.MousePos)};
  const bool marks_region = ui.state.drag == State::Drag::region;
  Inspection inspection = ui.document.inspection;
  if (was_dragged()) {
    inspection.tool = Tool::inspect;
    if (marks_region) inspection.region = Region::between(line.from, line.to);
    if (!marks_region) inspection.line = line;
    ui.state.scroll_to_marks = !marks_region;
  } else if (ImGui::IsItemDeactivated()) {
    marks_region ? inspection.region.reset() : inspection.toggle_probe(line.to);
    ui.state.scroll_to_marks = !marks_region;
  }
  if (inspection != ui.document.inspection) ui.emit(edit::SetInspection{inspection});
}

std::optional<std::pair<int, Pixel>> pointed_tile(const PaneLayout& layout) {
  if (!layout.grid) return std::nullopt;
  return layout.grid->tile_at(layout.project(layout.picture).pixel_at(on_canvas(ImGui::GetIO().MousePos)));
}

/// The parameters through which the pane's kernels take the mouse, by stage.
std::vector<std::pair<std::string, std::string>> mouse_parameters(const Context& ui, const PaneLayout& layout) {
  std::vector<std::pair<std::string, std::string>> found;
  if (layout.grid || !ui.document.source_of(*ui.document.find_pane(layout.id)).filtered) return found;
  for (const Stage& stage : ui.document.preset.stack.stages) {
    for (const ParamInfo& param : stage.filter->params) {
      if (param.style == ParamStyle::mouse && !stage.bypassed) found.emplace_back(stage.name, param.spec.key);
    }
  }
  return found;
}

void steer_kernels(Context& ui, const PaneLayout& layout) {
  const Point at = hit_at(ui, layout, on_canvas(ImGui::GetIO().MouseClickedPos[0]))
                       .projection.in_image(on_canvas(ImGui::GetIO().MousePos));
  if (ImGui::IsItemActivated()) ++ui.state.gesture;
  const NumberRows value{{std::floor(at.x), std::floor(at.y), ImGui::IsItemActive() ? 1.0 : 0.0}};
  for (const auto& [stage, key] : mouse_parameters(ui, layout))
    ui.emit(edit::SetValue{stage, key, value, ui.state.gesture});
}

/// For the pane's button, which is the last item.
void follow_buttons(Context& ui, const PaneLayout& layout) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated()) {
    const bool marks = ImGui::IsMouseDown(ImGuiMouseButton_Left) && (io.KeyShift || io.KeyCtrl) && !layout.grid;
    const State::Drag mark = io.KeyShift ? State::Drag::region : State::Drag::line;
    ui.state.drag = marks ? mark : State::Drag::pan;
    if (layout.id != ui.pane().id) ui.emit(edit::SelectPane{layout.id});
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !marks && !mouse_parameters(ui, layout).empty()) {
      ui.state.drag = State::Drag::kernel;
      steer_kernels(ui, layout);
    } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !marks) {
      ui.emit(edit::Enlarge{!ui.document.enlarged});
      ui.state.drag = State::Drag::none;
    }
  } else if (ui.state.drag == State::Drag::none) {
    return;
  } else if (ui.state.drag == State::Drag::kernel) {
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) steer_kernels(ui, layout);
  } else if (ui.state.drag != State::Drag::pan && (ImGui::IsItemActive() || ImGui::IsItemDeactivated())) {
    mark(ui, hit_at(ui, layout, on_canvas(io.MouseClickedPos[0])));
  } else if (ImGui::IsItemActive() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
    const Point by{io.MouseDelta.x * pixels_per_unit(), io.MouseDelta.y * pixels_per_unit()};
    move_view(ui, layout, layout.resolved_view().panned(by, layout.picture));
  } else if (const auto tile = pointed_tile(layout);
             tile && ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !was_dragged()) {
    ui.state.clicked_tile = {layout.id, layout.grid.value_or(SheetGrid{}).sheet.first + tile->first, ImGui::GetTime()};
  }
}

/// A click on a tile opens it, once it is clear that it is not the first of two.
void open_clicked_tile(Context& ui) {
  std::optional<State::ClickedTile>& clicked = ui.state.clicked_tile;
  if (ui.state.drag == State::Drag::none || (clicked && clicked->pane != ui.pane().id)) clicked.reset();
  if (!clicked ||
      (ui.document.panes.size() > 1 && ImGui::GetTime() - clicked->at < ImGui::GetIO().MouseDoubleClickTime))
    return;
  ui.emit(edit::SetReadOption{"index", std::to_string(clicked->entry)});
  clicked.reset();
}

void follow_wheel(Context& ui, const PaneLayout& layout) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseWheel == 0) return;
  const Point pointer = on_canvas(io.MousePos);
  const Region& area = layout.area;
  const Size room = layout.room();
  const int left = pointer.x < area.x + area.width - room.width ? area.x : area.x + area.width - room.width;
  const Point about{pointer.x - 0.5 - left - room.width / 2.0, pointer.y - 0.5 - area.y - room.height / 2.0};
  const View view = layout.resolved_view();
  move_view(ui, layout, view.zoomed(view.zoom * std::exp2(io.MouseWheel / notches_to_double), about, layout.picture));
}

/// Asks for the value under the pointer, and for those at the same place in linked panes.
void point_at(Context& ui, const PaneLayout& layout) {
  auto& wanted = ui.state.viewport.wanted;
  if (const auto tile = pointed_tile(layout)) {
    const Pixel corner = layout.grid.value_or(SheetGrid{}).sheet.corner(tile->first);
    const Pixel pixel{corner.x + tile->second.x, corner.y + tile->second.y};
    wanted[layout.id] = {pixel, {pixel}};
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  const Point pointer = on_canvas(ImGui::GetIO().MousePos);
  const Hit hit = hit_at(ui, layout, pointer);
  const Pixel pixel = hit.projection.pixel_at(pointer);
  if (layout.grid || !pixel.inside(hit.image)) return;
  wanted[layout.id] = {pixel, {pixel}};
  if (!ui.document.find_pane(layout.id)->linked) return;
  const Point place = hit.projection.in_image(pointer);
  for (const PaneLayout& other : ui.state.layouts) {
    const std::optional<ImageDesc>& image = ui.status.pane(other.id).shown;
    if (&other == &layout || other.grid || !image || !ui.document.find_pane(other.id)->linked) continue;
    const auto along = [](double own, int from, int to) {
      return std::min(static_cast<int>(from == to ? own : own * to / from), to - 1);
    };
    const Pixel linked{along(place.x, hit.image.width, image->width), along(place.y, hit.image.height, image->height)};
    wanted[other.id] = {linked, {linked}};
  }
}

/// Those of probes and the line, and those whose values stand inside them.
void want_marked_pixels(Context& ui, const PaneLayout& layout, const ImageDesc& shown) {
  std::vector<Pixel>& wanted = ui.state.viewport.wanted[layout.id].all;
  const Inspection& inspection = ui.document.inspection;
  if (layout.id == ui.pane().id) {
    wanted.insert(wanted.end(), inspection.probes.begin(), inspection.probes.end());
    if (inspection.line && inspection.tool == Tool::inspect)
      std::ranges::copy(pixels_along(*inspection.line), std::back_inserter(wanted));
  }
  for (const bool left : {true, false}) {
    const ImageDesc image = left ? ui.status.pane(layout.id).other.value_or(shown) : shown;
    const Projection projection = layout.project(size_of(image), left);
    if (projection.clip.width == 0 || layout.view.versus == Versus::difference ||
        font_in_pixels(image.format,
                       {projection.pixel.x / pixels_per_unit(), projection.pixel.y / pixels_per_unit()}) == 0)
      continue;
    const Region seen = projection.seen().inside(image);
    for (int i = 0; i < seen.pixels(); ++i) wanted.push_back({seen.x + i % seen.width, seen.y + i / seen.width});
  }
}

}  // namespace

const PaneLayout* layout_of(const Context& ui, int pane) {
  const auto found = std::ranges::find(ui.state.layouts, pane, &PaneLayout::id);
  return found != ui.state.layouts.end() && ui.document.find_pane(pane) != nullptr ? &*found : nullptr;
}

void move_view(Context& ui, const PaneLayout& layout, const View& view) {
  if (!layout.grid) {
    ui.emit(edit::SetView{layout.id, view});
    return;
  }
  Pane pane = *ui.document.find_pane(layout.id);
  pane.sheet_view = view;
  ui.emit(edit::SetPane{pane});
}

void picture_panel(Context& ui) {
  State& state = ui.state;
  state.viewport.wanted.clear();
  state.hovered_pane.reset();
  state.layouts =
      lay_out(ui.document, ui.status.shapes(), state.viewport.picture_area.size, state.viewport.caption_height);
  const Point pointer = on_canvas(ImGui::GetIO().MousePos);
  for (const PaneLayout& layout : state.layouts) {
    const Region cell{layout.area.x, layout.caption.y, layout.area.width, layout.caption.height + layout.area.height};
    ImGui::PushID(layout.id);
    if (layout.view.versus == Versus::wipe) wipe_handle(ui, layout);
    invisible_button("picture", cell, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    follow_buttons(ui, layout);
    const bool right_clicked = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    ImGui::PopID();
    if (right_clicked) {
      ui.emit(edit::SelectPane{layout.id});
      ImGui::OpenPopup("pane");
    }
    const Pixel within{static_cast<int>(std::clamp(pointer.x - layout.area.x, -1.0, 1e6)),
                       static_cast<int>(std::clamp(pointer.y - layout.area.y, -1.0, 1e6))};
    if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) ||
        !within.inside({layout.area.width, layout.area.height}) || !ui.status.pane(layout.id).shown)
      continue;
    state.hovered_pane = layout.id;
    follow_wheel(ui, layout);
    point_at(ui, layout);
  }
  for (const PaneLayout& layout : state.layouts) {
    if (const auto& shown = ui.status.pane(layout.id).shown; shown && !layout.grid)
      want_marked_pixels(ui, layout, *shown);
  }
  open_clicked_tile(ui);
  pane_menu(ui);
}

}  // namespace tt::ui
