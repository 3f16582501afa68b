#include <algorithm>

#include "app/ui/ui.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing;
constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
constexpr ImGuiWindowFlags bare = unscrolled | ImGuiWindowFlags_NoBackground;

template <class Content>
void place(const char* id, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags, Content content) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, flags == bare ? ImVec2{} : ImGui::GetStyle().WindowPadding);
  const bool visible = ImGui::Begin(id, nullptr, fixed | flags);
  ImGui::PopStyleVar(3);
  if (visible) content();
  ImGui::End();
}

/// The strip beside a side panel. Dragging it resizes the panel, and folds it away below `least` ems; a double click
/// folds or unfolds it. `pointer_width` is the panel's width if its edge were at the pointer.
void splitter(float& width, bool& open, float least, float pointer_width) {
  ImGui::InvisibleButton("splitter", ImGui::GetWindowSize());
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const ImVec2 middle{(low.x + high.x) / 2, (low.y + high.y) / 2};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(low, high, colour::panel);
  list.AddRectFilled({middle.x - 1, middle.y - em()}, {middle.x + 1, middle.y + em()},
                     lit ? colour::text : colour::track);
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) open = !open;
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    open = pointer_width > em(least / 2);
    width = std::max(pointer_width / em(), least);
  }
}

}  // namespace

void layout(Context& ui) {
  State& state = ui.state;
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float bar = ImGui::GetFrameHeight();
  const float status = bar + em(0.25F);
  const float height = std::max(window.y - bar - status, 1.0F);
  const float grip = state.panels ? em(0.35F) : 0;
  const auto width_of = [&](bool open, float ems, float share) {
    return state.panels && open ? std::min(em(ems), std::floor(window.x * share)) : 0;
  };
  const float left = width_of(state.sources_open, state.sources_width, 0.3F);
  const bool enlarged = state.tools_enlarged && ui.document.inspection.tool != Tool::none;
  const float right = width_of(state.stack_open, enlarged ? 200 : state.stack_width, 0.5F);
  const float pointer = ImGui::GetIO().MousePos.x;

  menu_bar(ui);
  state.viewport.thumbnails = {};
  if (left > 0) place("sources", {0, bar}, {left, height}, 0, [&] { sources_panel(ui); });
  if (right > 0) place("stack", {window.x - right, bar}, {right, height}, unscrolled, [&] { right_panel(ui); });
  if (grip > 0) {
    place("left grip", {left, bar}, {grip, height}, bare,
          [&] { splitter(state.sources_width, state.sources_open, 8, pointer); });
    place("right grip", {window.x - right - grip, bar}, {grip, height}, bare,
          [&] { splitter(state.stack_width, state.stack_open, 16, window.x - pointer); });
  }

  const ImVec2 corner{left + grip, bar};
  const float strip = state.panels && has_timeline(ui) ? bar + em(0.5F) : 0;
  const float log = state.panels && !ui.status.kernel_log.empty() ? std::min(em(9), std::floor(height / 3)) : 0;
  const ImVec2 size{std::max(window.x - left - right - 2 * grip, 1.0F), std::max(height - strip - log, 1.0F)};
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  const auto pixels = [](float length) { return static_cast<int>(std::lround(length)); };
  state.viewport.caption_height = pixels((em() + em(0.4F)) * scale.y);
  state.viewport.line_scale = em() * scale.y / usual_font_size;
  state.viewport.window = {pixels(window.x * scale.x), pixels(window.y * scale.y)};
  state.viewport.panels = state;
  state.viewport.picture_area = {pixels(corner.x * scale.x),
                                 pixels(corner.y * scale.y),
                                 {std::max(pixels(size.x * scale.x), 1), std::max(pixels(size.y * scale.y), 1)}};
  place("picture", corner, size, bare, [&] { picture_panel(ui); });
  if (strip > 0) place("timeline", {corner.x, corner.y + size.y}, {size.x, strip}, unscrolled, [&] { timeline(ui); });
  if (log > 0) place("log", {corner.x, corner.y + size.y + strip}, {size.x, log}, unscrolled, [&] { kernel_log(ui); });
  vector_legend(ui, corner);
  if (state.frames_until_overlay_shot == 0) notices(ui, corner, size);

  ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::bar);
  place("status", {0, bar + height}, {window.x, status}, unscrolled, [&] { status_bar(ui); });
  ImGui::PopStyleColor();
  go_to_prompt(ui);
  file_browser(ui);
  replace_prompt(ui);
  if (state.frames_until_overlay_shot == 1) ui.emit(request::Screenshot{Shot::overlaid_view});
  state.frames_until_overlay_shot = std::max(state.frames_until_overlay_shot - 1, 0);
}

}  // namespace tt::ui
