// A quiet, neutral dark theme with one accent.
#pragma once

#include <imgui.h>

#include <array>

namespace tt::ui {

namespace colour {
inline constexpr ImU32 panel = IM_COL32(33, 33, 35, 255);
inline constexpr ImU32 bar = IM_COL32(26, 26, 28, 255);
inline constexpr ImU32 field = IM_COL32(48, 48, 52, 255);
inline constexpr ImU32 track = IM_COL32(74, 74, 80, 255);
inline constexpr ImU32 text = IM_COL32(226, 226, 230, 255);
inline constexpr ImU32 dim = IM_COL32(148, 148, 156, 255);
inline constexpr ImU32 unshown = IM_COL32(186, 186, 192, 255);
inline constexpr ImU32 accent = IM_COL32(86, 166, 255, 255);
inline constexpr ImU32 recording = IM_COL32(240, 84, 84, 255);
inline constexpr ImU32 error = IM_COL32(112, 38, 38, 255);
inline constexpr ImU32 chosen = IM_COL32(50, 84, 124, 255);
inline constexpr ImU32 warning = IM_COL32(255, 196, 84, 255);
inline constexpr ImU32 nan = IM_COL32(255, 110, 255, 255);
inline constexpr std::array<ImU32, 4> channels{IM_COL32(255, 120, 110, 255), IM_COL32(120, 220, 120, 255),
                                               IM_COL32(130, 165, 255, 255), dim};
}  // namespace colour

inline constexpr float usual_font_size = 18;

/// Applies the theme. `content_scale` is the screen's HiDPI scale factor, and `framebuffer_scale` is the part of it
/// that the window system applies.
void set_theme(float content_scale, float framebuffer_scale);

/// A length in multiples of the font's size.
inline float em(float count = 1) { return static_cast<float>(static_cast<int>(count * ImGui::GetFontSize())); }

}  // namespace tt::ui
