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

// Text always goes through these, so that a '%' or a "##" in a file's name is only text.
void text(std::string_view words, ImU32 tint = colour::text);
void wrapped_text(std::string_view words, float width, ImU32 tint = colour::text);

/// Shown while the pointer is over the last item.
void tooltip(std::string_view words);

/// Cut to `width`, with an ellipsis.
std::string elided(std::string words, float width);

/// The same, but with some of both the folders and the file.
std::string elided_path(const std::string& path, float width);

/// A selectable row that shows any text. The ID stack must tell it from its neighbours.
bool row(const std::string& words, bool selected, float width = 0);

/// Calls `draw_row` for the rows that can be seen.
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

/// Draws it as large as fits into a square, or an empty square if there is none.
void draw_thumbnail(const Thumbnail& thumbnail, ImVec2 corner, float side);

/// A heading that folds what follows it. Returns whether that is unfolded.
bool folding_heading(const char* words, bool unfolded_at_first);

/// With no `tint`, it is dim until it is pointed at.
bool icon_button(const char* id, Icon icon, std::string_view help, ImU32 tint = 0);

/// A button that stays lit while `on`, which a click turns over. Returns whether it was clicked.
bool toggle_button(const char* words, bool& on, float width = 0);

/// Buttons that share the rest of the line, with `chosen` lit. Returns the one that was clicked, or -1.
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

/// Goes on in the same line, `width` from its right end.
void align_right(float width);

/// A control's name, with the cursor left `ems` from the line's start.
void label(const char* name, std::string_view help, float ems = 5.3F);

/// Fills a table's next cell, from its right.
void right_cell(const std::string& words, ImU32 tint = colour::text);

/// A panel's title, as high as a button.
void heading(std::string_view words);

}  // namespace tt::ui
