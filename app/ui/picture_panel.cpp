// The pointer over the picture. The picture itself is the canvas's.
#include <algorithm>

#include "app/ui/panes.hpp"
#include "app/ui/widgets.hpp"

namespace tt::ui {
namespace {

/// Four notches of the wheel double the zoom.
constexpr double notches_to_double = 4;

std::vector<Pane> panes_of(const Context& ui, const ImageDesc& shown, ImVec2 corner, ImVec2 size) {
  const View& view = ui.document.view;
  const Size panel = ui.state.picture_area.size;
  const Size room = view.pane(panel);
  const double scale = ImGui::GetIO().DisplayFramebufferScale.x;
  const auto pane = [&](bool of_other, int left, int right, int room_left) {
    const ImageDesc image = of_other ? ui.status.other.value_or(shown) : shown;
    const Size picture = displayed_size(image, ui.status.pixel_aspect);
    const View resolved = view.resolved(picture, room);
    const Point origin = resolved.origin(picture, room);
    const auto x = [&](double place) { return static_cast<float>(corner.x + place / scale); };
    return Pane{of_other,
                image,
                {x(left), corner.y},
                {x(right), corner.y + size.y},
                {x(room_left + room.width / 2.0), corner.y + size.y / 2},
                {corner.x + (room_left + origin.x) / scale, corner.y + origin.y / scale},
                {resolved.zoom * picture.width / image.width / scale, resolved.zoom / scale}};
  };
  const int split = view.split(panel);
  std::vector panes{pane(ui.status.flickers_to_other, split, panel.width, panel.width - room.width)};
  if (split > 0) panes.push_back(pane(true, 0, split, 0));
  return panes;
}

/// Comes before the picture's own button, so that it gets the pointer first.
void wipe_handle(Context& ui, ImVec2 corner, ImVec2 size) {
  const double place = ui.document.view.wipe_at;
  ImGui::SetCursorScreenPos({std::floor(corner.x + size.x * static_cast<float>(place)) - em(0.5F), corner.y});
  ImGui::InvisibleButton("wipe", {em(), size.y});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive())
    ui.set(&View::wipe_at, std::clamp((ImGui::GetIO().MousePos.x - corner.x) / size.x, 0.0F, 1.0F));
}

/// With Shift, a drag marks a region and a click clears it. With Ctrl, a drag draws a line and a click pins a probe.
void mark(Context& ui, const Pane& pane) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto pixel_at = [&](ImVec2 point) {
    const Pixel pixel = pane.pixel_at(point);
    return Pixel{std::clamp(pixel.x, 0, pane.image.width - 1), std::clamp(pixel.y, 0, pane.image.height - 1)};
  };
  const Line line{pixel_at(io.MouseClickedPos[0]), pixel_at(io.MousePos)};
  const bool dragged = io.MouseDragMaxDistanceSqr[0] > io.MouseDragThreshold * io.MouseDragThreshold;
  const bool marks_region = ui.state.drag == State::Drag::region;
  Inspection inspection = ui.document.inspection;
  if (dragged) {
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

void follow_pointer(Context& ui, std::span<const Pane> panes) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto pane_at = [&](ImVec2 point) -> const Pane& {
    return panes.back().holds(point) ? panes.back() : panes.front();
  };
  const Size picture = displayed_size(panes[0].image, ui.status.pixel_aspect);
  const double scale = io.DisplayFramebufferScale.x;

  if (ImGui::IsItemActivated()) {
    const bool marks = ImGui::IsMouseDown(ImGuiMouseButton_Left) && (io.KeyShift || io.KeyCtrl);
    const State::Drag mark = io.KeyShift ? State::Drag::region : State::Drag::line;
    ui.state.drag = marks ? mark : State::Drag::pan;
  } else if (ui.state.drag != State::Drag::pan && (ImGui::IsItemActive() || ImGui::IsItemDeactivated())) {
    mark(ui, pane_at(io.MouseClickedPos[0]));
  } else if (ImGui::IsItemActive() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
    ui.emit(edit::SetView{resolved_view(ui).panned({io.MouseDelta.x * scale, io.MouseDelta.y * scale}, picture)});
  }
  if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
  const Pane& pane = pane_at(io.MousePos);
  if (io.MouseWheel != 0) {
    const View view = resolved_view(ui);
    const Point about{(io.MousePos.x - pane.middle.x) * scale, (io.MousePos.y - pane.middle.y) * scale};
    ui.emit(edit::SetView{view.zoomed(view.zoom * std::exp2(io.MouseWheel / notches_to_double), about, picture)});
  }
  const auto half = static_cast<float>(0.5 / scale);
  if (const Pixel pixel = pane.pixel_at({io.MousePos.x + half, io.MousePos.y + half}); pixel.inside(pane.image))
    ui.state.wanted = {pixel, {pixel}};
}

}  // namespace

View resolved_view(const Context& ui) {
  const View& view = ui.document.view;
  return view.resolved(displayed_size(ui.status.shown.value_or(ImageDesc{1, 1}), ui.status.pixel_aspect),
                       view.pane(ui.state.picture_area.size));
}

void picture_panel(Context& ui) {
  ui.state.wanted = {};
  if (!ui.status.shown) return;
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 size = ImGui::GetWindowSize();
  const std::vector<Pane> panes = panes_of(ui, *ui.status.shown, corner, size);
  if (ui.document.view.versus == Versus::wipe) wipe_handle(ui, corner, size);
  ImGui::SetCursorScreenPos(corner);
  ImGui::InvisibleButton("picture", size, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  follow_pointer(ui, panes);
  overlays(ui, panes);
}

}  // namespace tt::ui
