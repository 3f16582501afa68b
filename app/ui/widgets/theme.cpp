#include "app/ui/widgets/theme.hpp"

#include <array>
#include <cmath>
#include <string>

#include "core/embedded.hpp"

namespace tt::ui {
namespace {

/// Open Sans has fixed-width figures, so changing numbers stand still.
void load_font(float scale) {
  // Latin, Greek, Cyrillic and punctuation.
  static constexpr std::array<ImWchar, 7> ranges{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0};
  ImFontConfig config;
  config.SizePixels = std::round(usual_font_size * scale);
  config.RasterizerMultiply = 1.15F;
  config.FontDataOwnedByAtlas = false;
  static std::string font(embedded("assets/OpenSans-Regular.ttf"));  // Dear ImGui asks for memory that is not const.
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(font.data(), static_cast<int>(font.size()), config.SizePixels, &config,
                                             ranges.data());
}

void set_colours(ImGuiStyle& style) {
  const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
  };
  set(colour::text, {ImGuiCol_Text, ImGuiCol_CheckMark});
  set(colour::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(colour::panel, {ImGuiCol_WindowBg, ImGuiCol_ChildBg});
  set(colour::bar, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  set(IM_COL32(40, 40, 43, 255), {ImGuiCol_PopupBg});
  set(colour::field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
  set(IM_COL32(60, 60, 65, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                                  ImGuiCol_Header, ImGuiCol_HeaderHovered, ImGuiCol_Border});
  set(colour::track, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
  set(colour::accent, {ImGuiCol_DragDropTarget});
  set(colour::chosen, {ImGuiCol_PlotHistogram});
  set(IM_COL32(86, 166, 255, 90), {ImGuiCol_TextSelectedBg});
  set(IM_COL32(0, 0, 0, 110), {ImGuiCol_ModalWindowDimBg});
  set(0, {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
}

}  // namespace

void set_theme(float content_scale, float framebuffer_scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {7, 5};
  style.CellPadding = {3, 1};
  style.FrameRounding = style.PopupRounding = style.WindowRounding = 4;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 11;
  style.GrabMinSize = 12;
  style.ScaleAllSizes(content_scale / framebuffer_scale);
  set_colours(style);
  load_font(content_scale);
  ImGui::GetIO().FontGlobalScale = 1 / framebuffer_scale;
}

}  // namespace tt::ui
