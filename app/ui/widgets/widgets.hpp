#pragma once

#include <imgui.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "app/session/render/thumbnail_atlas.hpp"
#include "app/ui/widgets/theme.hpp"

namespace tt::ui {

// Always draw text through these functions, so that a '%' or a "##" in a file name is shown literally.
void text(std::string_view words, ImU32 tint = colour::text);
void wrapped_text(std::string_view words, float width, ImU32 tint = colour::text);

/// Shows a tooltip while the pointer is over the last item.
void tooltip(std::string_view words);

/// Truncates text to `width`, with an ellipsis.
std::string elided(std::string words, float width);

/// Shortens a path to `width` with an ellipsis, keeping part of both the folders and the file name.
std::string elided_path(const std::string& path, float width);

/// Draws a selectable row that can show any text. The caller must push an ID that distinguishes it from its neighbours.
bool row(const std::string& words, bool selected, float width = 0);

/// Draws a virtualised list: calls `draw_row` only for the visible rows.
template <class DrawRow>
void long_list(long long count, DrawRow draw_row, float row_height = ImGui::GetTextLineHeightWithSpacing()) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(std::min(count, 1LL << 19)), row_height);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::PushID(i);
      draw_row(static_cast<std::size_t>(i));
      ImGui::PopID();
    }
  }
}

enum class Icon : std::uint8_t {
  close,
  more,
  minus,
  plus,
  unfolded,
  folded,
  checked,
  unchecked,
  play,
  pause,
  step_back,
  step_on,
  loop,
  record,
  enlarge,
  shrink
};

void draw_icon(ImDrawList& list, Icon icon, ImVec2 centre, ImU32 tint);

ImU32 to_colour(Rgba c);

/// Draws a thumbnail scaled to fit a square, or an empty square if there is no thumbnail.
void draw_thumbnail(const Thumbnail& thumbnail, ImVec2 corner, float side);

/// Draws a collapsible heading. Returns whether its section is expanded.
bool folding_heading(const char* words, bool unfolded_at_first);

/// Draws a button with an icon. With no `tint`, the icon is dimmed until it is hovered.
bool icon_button(const char* id, Icon icon, std::string_view help, ImU32 tint = 0);

/// Draws a button that is highlighted while `on`, and toggles `on` when clicked. Returns whether it was clicked.
bool toggle_button(const char* words, bool& on, float width = 0);

/// Draws a segmented control across the rest of the line, with `chosen` highlighted. Returns the clicked index, or -1.
int segments(const char* id, std::span<const std::string_view> names, int chosen, float room_after = 0);

/// A track with a knob. Returns whether `fraction` has been dragged.
bool slider(const char* id, float& fraction, float width);

/// A drop-down list, by default as wide as the room that is left. If it returns true, fill the list and call
/// `end_combo`.
bool begin_combo(const std::string& shown, float width = 0);
void end_combo();

/// Opens a modal dialog, unless it is open. If it returns true, fill the dialog and call `ImGui::EndPopup`.
bool begin_dialog(const char* id);

/// Closes the current popup on Escape.
void close_on_escape();

/// Continues on the same line, `width` from its right edge.
void align_right(float width);

/// Draws a control's label, and leaves the cursor `ems` from the start of the line.
void label(const char* name, std::string_view help, float ems = 5.3F);

/// Draws right-aligned text in a table's next cell.
void right_cell(const std::string& words, ImU32 tint = colour::text);

/// A panel's title, as high as a button.
void heading(std::string_view words);

}  // namespace tt::ui
