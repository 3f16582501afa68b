// What the panels share. A panel reads the document and the status, and emits commands.
#pragma once

#include <imgui.h>

#include <array>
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
};

/// What the UI remembers that is not worth saving or undoing.
struct State {
  bool panels = true;
  bool sources_open = true;
  bool stack_open = true;
  float sources_width = 11.5F;  ///< In ems.
  float stack_width = 20;

  std::size_t listed_source = 0;  ///< The one that the list was last scrolled to.

  Area picture_area;
  std::optional<std::array<int, 2>> pointed_pixel;
  std::vector<Notice> notices;

  bool open_filter_list = false;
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
};

struct Context {
  const Document& document;
  const Status& status;
  State& state;
  std::vector<Command> commands;

  void emit(Command command) { commands.push_back(std::move(command)); }
};

void layout(Context& ui);
void menu_bar(Context& ui);
void sources_panel(Context& ui);
void picture_panel(Context& ui);
void stack_panel(Context& ui);
void status_bar(Context& ui);
bool has_timeline(const Context& ui);
void timeline(Context& ui);

/// `corner` is the picture's top right one.
void vector_legend(Context& ui, ImVec2 corner);

/// The controls of the stage at `place`, generated from its filter's description.
void param_controls(Context& ui, std::size_t place);

/// Chooses the image that the stage at `place` reads.
void from_menu(Context& ui, std::size_t place);

void filter_list(Context& ui);
void path_prompt(Context& ui);
void notices(Context& ui, ImVec2 corner, ImVec2 size);

}  // namespace tt::ui
