#include "app/ui/widgets/widgets.hpp"

#include <algorithm>
#include <cmath>

#include "app/ui/widgets/compat.hpp"

namespace tt::ui {
namespace {

/// Dear ImGui's slider does the dragging, unseen. This is drawn in its place.
void draw_slider(float fraction) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float inset = ImGui::GetStyle().GrabMinSize / 2 + 2;
  const float y = std::floor((low.y + high.y) / 2);
  const float half = std::max(em(0.1F), 1.0F);
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({low.x + inset, y - half}, {high.x - inset, y + half}, colour::track, half);
  list.AddCircleFilled({std::lerp(low.x + inset, high.x - inset, fraction), y}, em(lit ? 0.42F : 0.34F),
                       colour::accent);
}

}  // namespace

void draw_icon(ImDrawList& list, Icon icon, ImVec2 centre, ImU32 tint) {
  const float unit = em() / 5;
  const auto at = [&](float x, float y) { return ImVec2{centre.x + x * unit, centre.y + y * unit}; };
  switch (icon) {
    case Icon::close:
      list.AddLine(at(-1, -1), at(1, 1), tint, unit / 2.6F);
      list.AddLine(at(-1, 1), at(1, -1), tint, unit / 2.6F);
      break;
    case Icon::more:
      for (const float x : {-1.3F, 0.0F, 1.3F}) list.AddCircleFilled(at(x, 0), unit * 0.4F, tint);
      break;
    case Icon::plus: list.AddRectFilled(at(-0.2F, -1.3F), at(0.2F, 1.3F), tint); [[fallthrough]];
    case Icon::minus: list.AddRectFilled(at(-1.3F, -0.2F), at(1.3F, 0.2F), tint); break;
    case Icon::unfolded: list.AddTriangleFilled(at(-1.1F, -0.6F), at(1.1F, -0.6F), at(0, 0.8F), tint); break;
    case Icon::folded: list.AddTriangleFilled(at(-0.6F, -1.1F), at(0.8F, 0), at(-0.6F, 1.1F), tint); break;
    case Icon::checked:
      list.AddLine(at(-0.9F, -0.1F), at(-0.3F, 0.6F), colour::text, unit / 2.4F);
      list.AddLine(at(-0.3F, 0.6F), at(0.8F, -0.9F), colour::text, unit / 2.4F);
      [[fallthrough]];
    case Icon::unchecked: list.AddRect(at(-1.8F, -1.8F), at(1.8F, 1.8F), tint, unit / 2); break;
    case Icon::play: list.AddTriangleFilled(at(-1.3F, -1.8F), at(1.9F, 0), at(-1.3F, 1.8F), tint); break;
    case Icon::pause:
      for (const float x : {-1.4F, 0.4F}) list.AddRectFilled(at(x, -1.6F), at(x + 1, 1.6F), tint);
      break;
    case Icon::step_back:
    case Icon::step_on: {
      const float way = icon == Icon::step_on ? 1 : -1;
      list.AddTriangleFilled(at(-1.3F * way, -1.3F * way), at(0.8F * way, 0), at(-1.3F * way, 1.3F * way), tint);
      list.AddRectFilled(at(1.1F * way - 0.3F, -1.3F), at(1.1F * way + 0.3F, 1.3F), tint);
      break;
    }
    case Icon::loop:
      list.PathArcTo(centre, 1.5F * unit, 0.5F, 5.4F);
      list.PathStroke(tint, 0, unit / 2.2F);
      list.AddTriangleFilled(at(1.9F, -2), at(1.9F, -0.2F), at(0.1F, -0.4F), tint);
      break;
    case Icon::enlarge:
    case Icon::shrink:
      for (const float way : {-1.0F, 1.0F}) {
        const float tip = way * (icon == Icon::enlarge ? 1.8F : 0.3F);
        const float end = way * (icon == Icon::enlarge ? 0.2F : 1.9F);
        const std::array corner{at(end, tip), at(tip, tip), at(tip, end)};
        list.AddPolyline(corner.data(), corner.size(), tint, 0, unit / 2.2F);
      }
      break;
    case Icon::record: list.AddCircleFilled(centre, 1.6F * unit, tint); break;
  }
}

void text(std::string_view words, ImU32 tint) {
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  ImGui::TextUnformatted(std::to_address(words.begin()), std::to_address(words.end()));
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, float width, ImU32 tint) {
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  text(words, tint);
  ImGui::PopTextWrapPos();
}

void tooltip(std::string_view words) {
  if (words.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
  ImGui::BeginTooltip();
  wrapped_text(words, em(20));
  ImGui::EndTooltip();
}

std::string elided(std::string words, float width) {
  const auto fits = [&](const std::string& part) { return ImGui::CalcTextSize(part.c_str()).x <= width; };
  if (fits(words)) return words;
  const auto ends_inside_character = [&] { return (static_cast<unsigned char>(words.back()) & 0xC0U) == 0x80; };
  while (!words.empty() && !fits(words + "...")) {
    while (words.size() > 1 && ends_inside_character()) words.pop_back();
    words.pop_back();
  }
  return words + "...";
}

std::string elided_path(const std::string& path, float width) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string::npos || ImGui::CalcTextSize(path.c_str()).x <= width) return elided(path, width);
  const std::string file = elided(path.substr(slash), width / 2);
  return elided(path.substr(0, slash), width - ImGui::CalcTextSize(file.c_str()).x) + file;
}

bool row(const std::string& words, bool selected, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float room = width > 0 ? width : ImGui::GetContentRegionAvail().x;
  const bool clicked = ImGui::Selectable("##row", selected, 0, {room, 0});
  ImGui::GetWindowDrawList()->AddText(corner, colour::text, elided(words, room).c_str());
  return clicked;
}

ImU32 to_colour(Rgba c) { return ImColor(c.r, c.g, c.b); }

void draw_thumbnail(const Thumbnail& thumbnail, ImVec2 corner, float side) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + side, corner.y + side}, colour::bar, 2);
  if (thumbnail.texture == 0) return;
  const auto [width, height] = thumbnail.size;
  const auto margin = [&](int own) {
    return std::floor(
        std::min(side / 2 * (1 - static_cast<float>(own) / static_cast<float>(std::max(width, height))), side / 2 - 1));
  };
  const auto& [left, top, right, bottom] = thumbnail.corners;
  list.AddImage(texture_id(thumbnail.texture), {corner.x + margin(width), corner.y + margin(height)},
                {corner.x + side - margin(width), corner.y + side - margin(height)}, {left, top}, {right, bottom});
}

bool folding_heading(const char* words, bool unfolded_at_first) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFrameHeight()};
  bool& unfolded = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(words), unfolded_at_first);
  if (ImGui::InvisibleButton(words, size)) unfolded = !unfolded;
  const ImU32 tint = ImGui::IsItemHovered() ? colour::text : colour::dim;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({corner.x, corner.y + ImGui::GetStyle().FramePadding.y}, tint, words);
  draw_icon(list, unfolded ? Icon::unfolded : Icon::folded, {corner.x + size.x - em(0.55F), corner.y + size.y / 2},
            tint);
  return unfolded;
}

bool icon_button(const char* id, Icon icon, std::string_view help, ImU32 tint) {
  const ImVec2 size{em(1.15F), ImGui::GetFrameHeight()};
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool clicked = ImGui::InvisibleButton(id, size);
  if (tint == 0) tint = ImGui::IsItemHovered() ? colour::text : colour::dim;
  draw_icon(*ImGui::GetWindowDrawList(), icon, {corner.x + size.x / 2, corner.y + size.y / 2}, tint);
  tooltip(help);
  return clicked;
}

bool toggle_button(const char* words, bool& on, float width) {
  const int parts = on ? 2 : 0;
  for (int i = 0; i < parts; ++i)
    ImGui::PushStyleColor(i == 0 ? ImGuiCol_Button : ImGuiCol_ButtonHovered, colour::chosen);
  const bool clicked = ImGui::Button(words, {width, 0});
  ImGui::PopStyleColor(parts);
  on = on != clicked;
  return clicked;
}

int segments(const char* id, std::span<const std::string_view> names, int chosen, float room_after) {
  const float gap = em(0.15F);
  const auto width_of = [](std::string_view name) { return ImGui::CalcTextSize(std::string(name).c_str()).x; };
  float spare = ImGui::GetContentRegionAvail().x + gap - room_after;
  for (const std::string_view name : names) spare -= width_of(name) + gap;
  int clicked = -1;
  ImGui::PushID(id);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (int i = 0; const std::string_view name : names) {
    if (i > 0) ImGui::SameLine(0, gap);
    const float width = std::max(std::floor(width_of(name) + spare / static_cast<float>(names.size())), em());
    ImGui::PushID(i);
    if (bool on = i == chosen;
        toggle_button(std::string(name).c_str(), on, i + 1 == std::ssize(names) ? -FLT_MIN - room_after : width))
      clicked = i;
    ImGui::PopID();
    ++i;
  }
  ImGui::PopStyleVar();
  ImGui::PopID();
  return clicked;
}

bool slider(const char* id, float& fraction, float width) {
  ImGui::SetNextItemWidth(std::max(width, 1.0F));
  for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
    ImGui::PushStyleColor(part, 0);
  const bool moved =
      ImGui::SliderFloat(id, &fraction, 0, 1, "", ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  ImGui::PopStyleColor(3);
  draw_slider(fraction);
  return moved;
}

bool begin_combo(const std::string& shown, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  if (width == 0) width = ImGui::GetContentRegionAvail().x;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float middle = corner.y + ImGui::GetFrameHeight() / 2;
  ImGui::SetNextItemWidth(width);
  const bool open = ImGui::BeginCombo("##combo", "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
  list.AddText({corner.x + padding.x, corner.y + padding.y}, colour::text, elided(shown, width - em(2)).c_str());
  draw_icon(list, Icon::unfolded, {corner.x + width - em(0.7F), middle}, colour::dim);
  return open;
}

void end_combo() {
  close_on_escape();
  ImGui::EndCombo();
}

bool begin_dialog(const char* id) {
  if (!ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 3}, ImGuiCond_Always, {0.5F, 1.0F / 3});
  ImGui::SetNextWindowSize({std::min(em(32), window.x), 0});
  return ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration);
}

void close_on_escape() {
  if (key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

void label(const char* name, std::string_view help, float ems) {
  const float start = ImGui::GetCursorPosX();
  heading(name);
  tooltip(help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + em(ems)));
}

void right_cell(const std::string& words, ImU32 tint) {
  ImGui::TableNextColumn();
  const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(words.c_str()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
  text(words, tint);
}

void heading(std::string_view words) {
  ImGui::AlignTextToFramePadding();
  text(words, colour::dim);
}

}  // namespace tt::ui
