// The pointer over the picture, and what is drawn on top of it. The picture itself is the canvas's.
#include <algorithm>

#include "app/ui/ui.hpp"
#include "app/ui/widgets.hpp"

namespace tt::ui {
namespace {

/// Four notches of the wheel double the zoom.
constexpr double notches_to_double = 4;

void wipe_label(const char* words, ImVec2 at, bool to_the_left) {
  const ImVec2 size = ImGui::CalcTextSize(words);
  const float pad = em(0.3F);
  const float x = to_the_left ? at.x - size.x - 3 * pad : at.x + 3 * pad;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({x - pad, at.y}, {x + size.x + pad, at.y + size.y + pad}, IM_COL32(0, 0, 0, 150), pad);
  list.AddText({x, at.y + pad / 2}, colour::text, words);
}

/// Comes before the picture's own button, so that it gets the pointer first.
void wipe_handle(Context& ui, ImVec2 corner, ImVec2 size) {
  View view = ui.document.view;
  const float x = std::floor(corner.x + size.x * static_cast<float>(view.wipe_at));
  ImGui::SetCursorScreenPos({x - em(0.5F), corner.y});
  ImGui::InvisibleButton("wipe", {em(), size.y});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive()) {
    view.wipe_at = std::clamp((ImGui::GetIO().MousePos.x - corner.x) / size.x, 0.0F, 1.0F);
    if (view != ui.document.view) ui.emit(edit::SetView{view});
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({x - 1, corner.y}, {x + 1, corner.y + size.y}, colour::text);
  list.AddCircleFilled({x, corner.y + size.y / 2}, em(0.45F), colour::text);
  wipe_label("before", {x, corner.y + em(0.5F)}, true);
  wipe_label("after", {x, corner.y + em(0.5F)}, false);
}

void follow_pointer(Context& ui, const ImageDesc& shown, ImVec2 corner) {
  const Size picture = displayed_size(shown, ui.status.pixel_aspect);
  const ImGuiIO& io = ImGui::GetIO();
  const Size panel = ui.state.picture_area.size;
  const double scale = io.DisplayFramebufferScale.x;
  const Point pointer{(io.MousePos.x - corner.x) * scale, (io.MousePos.y - corner.y) * scale};
  const View view = ui.document.view.resolved(picture, panel);

  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
    ui.emit(edit::SetView{view.panned({io.MouseDelta.x * scale, io.MouseDelta.y * scale}, picture)});
  }
  if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
  if (io.MouseWheel != 0) {
    const Point about{pointer.x - panel.width / 2.0, pointer.y - panel.height / 2.0};
    ui.emit(edit::SetView{view.zoomed(view.zoom * std::exp2(io.MouseWheel / notches_to_double), about, picture)});
  }
  const Point origin = view.origin(picture, panel);
  const double x = (pointer.x + 0.5 - origin.x) / view.zoom;
  const double y = (pointer.y + 0.5 - origin.y) / view.zoom;
  if (x >= 0 && y >= 0 && x < picture.width && y < picture.height)
    ui.state.pointed_pixel = {static_cast<int>(x * shown.width / picture.width), static_cast<int>(y)};
}

}  // namespace

void picture_panel(Context& ui) {
  ui.state.pointed_pixel.reset();
  if (!ui.status.shown) return;
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 size = ImGui::GetWindowSize();
  if (ui.document.view.wipe) wipe_handle(ui, corner, size);
  ImGui::SetCursorScreenPos(corner);
  ImGui::InvisibleButton("picture", size, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  follow_pointer(ui, *ui.status.shown, corner);
}

}  // namespace tt::ui
