// What the panels share. A panel reads the document and the status, and emits commands.
#pragma once

#include <imgui.h>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/canvas.hpp"
#include "app/viewer/command.hpp"
#include "app/viewer/status.hpp"

namespace tt::ui {

struct Notice {
  std::string text;
  bool is_error = false;
  double until = 0;

  bool lasts() const { return std::isinf(until); }
};

/// What the UI remembers that is not worth undoing. Only `Panels` is saved.
struct State : Panels {
  bool panels = true;

  std::size_t listed_source = 0;  ///< The one that the list was last scrolled to.

  Area picture_area;
  WantedPixels wanted;
  enum class Drag : std::uint8_t { pan, region, line } drag = Drag::pan;
  std::vector<Notice> notices;
  int frames_until_overlay_shot = 0;  ///< Meanwhile menus close, and notices are hidden.

  bool logarithmic_counts = false;
  bool scroll_to_marks = false;
  std::array<SweepAxis, 2> axes;
  double budget = 0;     ///< In milliseconds, or 0 for none.
  int plot_against = 0;  ///< Time, or an axis's number from 1.

  bool open_filter_list = false;
  bool open_palette = false;
  std::array<char, 64> search{};
  int search_choice = 0;
  bool adding_stage = false;
  bool scroll_to_new_stage = false;

  std::optional<PathUse> path_use;
  std::array<char, 4096> path{};

  bool open_help = false;
  bool dialog_open = false;           ///< A menu or a dialog has the keyboard.
  std::array<char, 1 << 15> field{};  ///< Each value field's text in turn. It holds the largest matrix.
  std::string typed;                  ///< In the value field that was edited last.
  int gesture = 0;
  std::map<std::string, float> pinned_times;  ///< Of kernels, by stage.

  /// One that `lasts` stays until it is clicked.
  void notify(const std::string& text, bool is_error, bool lasts = false);
};

struct Context {
  const Document& document;
  const Status& status;
  State& state;
  std::vector<Command> commands;

  void emit(Command command) { commands.push_back(std::move(command)); }

  /// Each emits an edit of one member, if that changes it.
  template <class Member>
  void set(Member View::* member, const std::type_identity_t<Member>& value) {
    View view = document.view;
    if (std::exchange(view.*member, value) != value) emit(edit::SetView{view});
  }
  template <class Member>
  void set(Member Inspection::* member, const std::type_identity_t<Member>& value) {
    Inspection inspection = document.inspection;
    if (std::exchange(inspection.*member, value) != value) emit(edit::SetInspection{inspection});
  }
};

void layout(Context& ui);
void menu_bar(Context& ui);
void sources_panel(Context& ui);
void picture_panel(Context& ui);
void right_panel(Context& ui);
void stack_panel(Context& ui, float room_below);
void status_bar(Context& ui);
bool has_timeline(const Context& ui);
void timeline(Context& ui);

void inspect_tool(Context& ui);
void compare_tool(Context& ui);
void tune_tool(Context& ui);
void profile_tool(Context& ui);
void display_controls(Context& ui, const ImageDesc& shown);
void layout_controls(Context& ui, const Dump& dump);

/// `corner` is the picture's top right one.
void vector_legend(Context& ui, ImVec2 corner);

/// The controls of the stage at `place`, generated from its filter's description.
void param_controls(Context& ui, std::size_t place);

void kernel_details(Context& ui, std::size_t place);
void kernel_log(Context& ui);

/// Chooses the image that the stage at `place` reads.
void from_menu(Context& ui, std::size_t place);

void filter_list(Context& ui);
void command_palette(Context& ui);
void shortcut_sheet(Context& ui);
void path_prompt(Context& ui);
void replace_prompt(Context& ui);
void notices(Context& ui, ImVec2 corner, ImVec2 size);

}  // namespace tt::ui
