// Declarations shared by the UI panels. A panel reads the document and the status, and emits commands.
#pragma once

#include <imgui.h>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "app/common/clock.hpp"
#include "app/session/evaluation/status.hpp"
#include "app/session/host.hpp"

namespace tt::ui {

struct Notice {
  std::string text;
  bool is_error = false;
  double until = 0;  ///< When the notice expires, on the `steady_seconds` clock.

  bool lasts() const { return std::isinf(until); }
};

struct FileBrowser {
  std::optional<PathUse> use;  ///< Set while the browser is open.
  Path folder;                 ///< Empty for the working folder. It persists between uses.
  std::array<char, 4096> name{};
  bool filters = false;  ///< Whether `name` was typed by the user, in which case it filters the list.
  bool takes_focus = false;

  void set_name(std::string_view text);
};

/// UI state that is not part of the undo history. Only the `Panels` base is saved between runs.
struct State : Panels {
  bool panels = true;
  bool in_browser = false;  ///< Whether the UI is shown in a web browser, where some shortcuts differ.

  std::size_t listed_source = 0;  ///< The index of the source that the list was last scrolled to.

  bool tools_enlarged = false;

  Viewport viewport;                ///< The viewport of the frame that was laid out last.
  std::vector<PaneLayout> layouts;  ///< The pane layouts of the frame that was laid out last.
  std::optional<int> hovered_pane;
  enum class Drag : std::uint8_t { none, pan, region, line, kernel } drag = Drag::pan;
  struct ClickedTile {
    int pane;
    long long entry;
    double at;
  };
  std::optional<ClickedTile> clicked_tile;
  std::vector<Notice> notices;
  int frames_until_overlay_shot = 0;  ///< Counts down to a screenshot. Meanwhile menus close and notices are hidden.

  bool logarithmic_counts = false;
  bool scroll_to_marks = false;
  std::array<SweepAxis, 2> axes;
  std::optional<Metric> aim;  ///< The metric for sweeps and scores, once the user has chosen one.
  double budget = 0;          ///< The most milliseconds that a sweep's best point may take, or 0 for no limit.
  /// What the sweep is plotted against, once the user has chosen: time, or a sweep axis numbered from 1.
  std::optional<int> plot_against;

  bool open_filter_list = false;
  bool open_palette = false;
  std::array<char, 64> search{};
  int search_choice = 0;
  bool adding_stage = false;
  bool scroll_to_new_stage = false;

  FileBrowser browser;

  bool open_help = false;
  bool open_go_to = false;
  bool dialog_open = false;  ///< Whether a menu or a dialog has keyboard focus.
  /// The text buffer that all value fields share. It is large enough for the largest matrix.
  std::array<char, 1 << 15> field{};
  std::string typed;  ///< The text of the value field that was edited last.
  int gesture = 0;
  int held_curve_point = -1;
  std::map<std::string, float> pinned_times;  ///< Pinned kernel timings, by stage name.

  /// Shows a notice. With `lasts`, it stays until it is clicked.
  void notify(const std::string& text, bool is_error, bool lasts = false);
};

struct Context {
  const Document& document;
  const Status& status;
  State& state;
  std::vector<Command> commands;

  void emit(Command command) { commands.push_back(std::move(command)); }

  /// `pane` returns the active pane, and `shown` returns its status.
  const Pane& pane() const { return document.pane(); }
  const PaneStatus& shown() const { return status.pane(pane().id); }

  /// Returns the active pane's pixel that is under the pointer, or that corresponds to it in a linked pane.
  std::optional<Pixel> pointed() const {
    const auto found = state.viewport.wanted.find(pane().id);
    return found != state.viewport.wanted.end() && !shown().sheet ? found->second.pointed : std::nullopt;
  }

  /// Each `set` emits an edit of one member, if the value differs. The first three apply to the active pane and its
  /// source.
  template <class Member>
  void set(Member View::* member, const std::type_identity_t<Member>& value) {
    View view = pane().view;
    if (std::exchange(view.*member, value) != value) emit(edit::SetView{pane().id, view});
  }
  template <class Member>
  void set(Member Pane::* member, const std::type_identity_t<Member>& value) {
    Pane changed = pane();
    if (std::exchange(changed.*member, value) != value) emit(edit::SetPane{changed});
  }
  void set(Display display);
  template <class Member>
  void set(Member Inspection::* member, const std::type_identity_t<Member>& value) {
    Inspection inspection = document.inspection;
    if (std::exchange(inspection.*member, value) != value) emit(edit::SetInspection{inspection});
  }
};

void layout(Context& ui);
void menu_bar(Context& ui);
void sources_panel(Context& ui);
void source_details(Context& ui);
void overlay_list(Context& ui);
void program_controls(Context& ui);

/// Whether a connected program is blocked in `pause`.
bool is_paused(const Context& ui);

void picture_panel(Context& ui);
void right_panel(Context& ui);
void stack_panel(Context& ui, float room_below);
void status_bar(Context& ui);
bool has_timeline(const Context& ui);
void timeline(Context& ui);

void inspect_tool(Context& ui);
void compare_tool(Context& ui);

/// Draws the control that selects the metric, `State::aim`.
void metric_choice(Context& ui);

/// Returns the sources' scores, or null if the stack or the comparison image has changed since they were computed.
const SourceScores* current_scores(const Context& ui);

void tune_tool(Context& ui);
void profile_tool(Context& ui);
void display_controls(Context& ui, const ImageDesc& shown);
void layout_controls(Context& ui, const Dump& dump);

/// Draws the legend for a vector field. `corner` is the top left corner of the area that all panes share.
void vector_legend(Context& ui, ImVec2 corner);

/// Draws the controls of the stage at index `place`, which are generated from its filter's description.
void param_controls(Context& ui, std::size_t place);

/// Draws the editor for a `curves` stage. Returns the index of the parameter whose curve is displayed.
std::size_t curve_editor(Context& ui, const Stage& stage);

void kernel_details(Context& ui, std::size_t place);
void kernel_log(Context& ui);

/// Draws the menu that selects the input image of the stage at index `place`.
void from_menu(Context& ui, std::size_t place);

void filter_list(Context& ui);
void command_palette(Context& ui);
void shortcut_sheet(Context& ui);
void go_to_prompt(Context& ui);
void file_browser(Context& ui);
void replace_prompt(Context& ui);
void notices(Context& ui, ImVec2 corner, ImVec2 size);

}  // namespace tt::ui
