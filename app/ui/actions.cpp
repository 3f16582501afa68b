#include "app/ui/actions.hpp"

#include <fmt/format.h>

#include "app/common/command_line.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/panes/panes.hpp"

namespace tt::ui {
namespace {

using key::ctrl;
using key::shift;
using Kind = PathUse::Kind;

template <Kind Use>
void ask(Context& ui) {
  ui.emit(request::AskForPath{{Use}});
}

template <Shot What>
void shoot(Context& ui) {
  ui.emit(request::Screenshot{What});
}

template <int Step>
void step_source(Context& ui) {
  const std::size_t count = ui.document.sources.size();
  ui.emit(edit::SelectSource{(ui.pane().source + count + Step) % count});
}

template <int Step>
void step_part(Context& ui) {
  const long long count = ui.shown().picture->parts.count;
  ui.emit(edit::SetReadOption{"index", std::to_string((ui.document.source().reading.index + count + Step) % count)});
}

bool has_other_parts(const Context& ui) { return ui.shown().picture && ui.shown().picture->parts.count > 1; }

/// `new_zoom` is given the present one.
void zoom(Context& ui, double (*new_zoom)(double)) {
  const PaneLayout* const layout = layout_of(ui, ui.pane().id);
  if (layout == nullptr || !ui.shown().shown) return;
  const View view = layout->resolved_view();
  move_view(ui, *layout, view.zoomed(new_zoom(view.zoom), {}, layout->picture));
}

void fit_view(Context& ui) { ui.shown().sheet ? ui.set(&Pane::sheet_view, {}) : ui.set(&View::fit, true); }

bool has_other_panes(const Context& ui) { return ui.document.panes.size() > 1; }

template <int Step>
void step_pane(Context& ui) {
  const std::vector<Pane>& panes = ui.document.panes;
  ui.emit(edit::SelectPane{panes[(ui.document.active + panes.size() + Step) % panes.size()].id});
}

/// A pane that is let go stays as it is on the screen.
void toggle_link(Context& ui) {
  Pane pane = ui.pane();
  if (const PaneLayout* const layout = layout_of(ui, pane.id); layout != nullptr && !layout->grid)
    pane.view = layout->view;
  pane.linked = !pane.linked;
  ui.emit(edit::SetPane{pane});
}

bool shows_overlays(const Context& ui) { return std::ranges::any_of(ui.document.source().overlays, &Overlay::visible); }

void toggle_overlays(Context& ui) {
  std::vector<Overlay> overlays = ui.document.source().overlays;
  for (Overlay& overlay : overlays) overlay.visible = !shows_overlays(ui);
  ui.emit(edit::SetOverlays{overlays});
}

void toggle_automatic_range(Context& ui) {
  Display display = ui.document.source().display;
  display.range = ui.shown().display.automatic() ? Display::Range::fixed : Display::Range::automatic;
  ui.set(display);
}

void enlarge_tool(Context& ui) {
  const bool open = ui.document.inspection.tool != Tool::none;
  ui.state.tools_enlarged = !open || !ui.state.tools_enlarged;
  ui.state.panels = ui.state.stack_open = true;
  if (!open) ui.set(&Inspection::tool, Tool::inspect);
}

template <Tool Which>
Action tool(std::string_view menu, const char* label, int key, int modifiers = 0) {
  return {menu,
          label,
          key,
          modifiers,
          [](Context& ui) {
            const bool displayed = ui.document.inspection.tool == Which && ui.state.panels && ui.state.stack_open;
            ui.set(&Inspection::tool, displayed ? Tool::none : Which);
            ui.state.panels = ui.state.stack_open = true;
          },
          nullptr,
          [](const Context& ui) { return ui.document.inspection.tool == Which; }};
}

template <Versus Way>
Action versus(const char* label, int key) {
  return {"Compare",
          label,
          key,
          0,
          [](Context& ui) { ui.set(&View::versus, ui.pane().view.versus == Way ? Versus::off : Way); },
          nullptr,
          [](const Context& ui) { return ui.pane().view.versus == Way; },
          Way == Versus::wipe};
}

void change_display(Context& ui, const auto& change) {
  Display display = ui.document.source().display;
  change(display);
  ui.set(display);
}

template <int Halves>
void step_exposure(Context& ui) {
  change_display(ui, [](Display& display) { display.stops = std::clamp(display.stops + Halves / 2.0, -100.0, 100.0); });
}

template <bool Display::* Member>
Action display_toggle(const char* label, int key, int modifiers) {
  return {"Inspect",
          label,
          key,
          modifiers,
          [](Context& ui) { change_display(ui, [](Display& display) { display.*Member = !(display.*Member); }); },
          nullptr,
          [](const Context& ui) { return ui.document.source().display.*Member; }};
}

void next_channel(Context& ui) {
  const int channels = ui.shown().shown.value_or(ImageDesc{}).format.channels;
  change_display(
      ui, [&](Display& display) { display.channel = display.channel + 1 < channels ? display.channel + 1 : -1; });
}

/// Round the source, the stages and the result.
template <int Step>
void step_image(Context& ui) {
  std::vector names{std::string(), std::string(source_name)};
  for (const Stage& stage : ui.document.preset_of(ui.pane()).stack.stages) names.push_back(stage.name);
  const std::size_t place =
      (std::ranges::find(names, ui.document.shown_image(ui.pane())) - names.begin()) % names.size();
  ui.set(&Pane::image, names[(place + names.size() + Step) % names.size()]);
}

bool points_at_pixel(const Context& ui) { return ui.pointed().has_value(); }

void pin_probe(Context& ui) {
  Inspection inspection = ui.document.inspection;
  inspection.toggle_probe(ui.pointed().value_or(Pixel{}));
  ui.state.scroll_to_marks = true;
  ui.emit(edit::SetInspection{inspection});
}

void copy_value(Context& ui) {
  const PixelValues& values = ui.status.pane(ui.state.hovered_pane.value_or(ui.pane().id)).values[0];
  if (values.pointed) copy(ui, value_text(values, *values.pointed));
}

std::optional<Pixel> worst_pixel(const Context& ui) {
  const Measurements* const measurements = ui.shown().measurements.get();
  return measurements != nullptr && measurements->comparison ? measurements->comparison->worst : std::nullopt;
}

template <auto Request>
void ask_for(Context& ui) {
  ui.emit(Request);
}

template <auto Member>
Action toggle(const char* label, int key, bool starts_group = false) {
  return {"View",
          label,
          key,
          0,
          [](Context& ui) { ui.state.*Member = !(ui.state.*Member); },
          nullptr,
          [](const Context& ui) { return ui.state.*Member; },
          starts_group};
}

bool has_frames(const Context& ui) { return ui.status.position && !ui.status.position->motion.live; }
bool can_step(const Context& ui) { return has_frames(ui) || ui.status.timeline || ui.status.has_scene; }
bool has_start(const Context& ui) { return has_frames(ui) || ui.status.has_scene; }
bool has_other_sources(const Context& ui) { return ui.document.sources.size() > 1; }

bool is_typing(const Context& ui) { return ImGui::GetIO().WantTextInput || ui.state.dialog_open; }

std::vector<Action> make_actions() {
  return {
      {"File", "Open...", 'O', ctrl, ask<Kind::open_picture>},
      {"File", "Open a folder...", 'K', ctrl, ask<Kind::open_folder>},
      {"File", "New kernel...", 'N', ctrl, ask<Kind::new_kernel>},
      {"File", "Save the result...", 'S', ctrl, ask<Kind::save_result>},
      {"File", "Open a workspace...", 0, 0, ask<Kind::open_workspace>, nullptr, nullptr, true},
      {"File", "Save the workspace...", 'W', ctrl | shift, ask<Kind::save_workspace>},
      {"File", "Screenshot of the result", key::function(12), 0, shoot<Shot::result>, nullptr, nullptr, true},
      {"File", "Screenshot of the view", key::function(12), shift, shoot<Shot::view>},
      {"File", "Screenshot with overlays", key::function(12), ctrl | shift,
       [](Context& ui) { ui.state.frames_until_overlay_shot = 2; }},
      {"File", "Screenshot of the window", key::function(12), ctrl, shoot<Shot::window>},
      {"File", "Screenshot of the workspace", key::function(9), 0, shoot<Shot::workspace>},
      {"File", "Quit", 'Q', ctrl, [](Context& ui) { ui.emit(request::Quit{}); }, nullptr, nullptr, true},

      {"Edit", "Undo", 'Z', ctrl, [](Context& ui) { ui.emit(edit::Undo{}); },
       [](const Context& ui) { return !ui.document.undo.empty(); }},
      {"Edit", "Redo", 'Z', ctrl | shift, [](Context& ui) { ui.emit(edit::Redo{}); },
       [](const Context& ui) { return !ui.document.redo.empty(); }},
      {"", "Redo", 'Y', ctrl, [](Context& ui) { ui.emit(edit::Redo{}); }},
      {"Edit", "Add a filter...", 'A', 0,
       [](Context& ui) { ui.state.open_filter_list = ui.state.panels = ui.state.stack_open = true; }, nullptr, nullptr,
       true},
      {"Edit", "Clear the stack", 0, 0, [](Context& ui) { ui.emit(edit::LoadPreset{{{}, ui.document.preset.inputs}}); },
       [](const Context& ui) { return !ui.document.preset.stack.stages.empty(); }},
      {"Edit", "Apply the stack to this source", 'F', shift,
       [](Context& ui) { ui.emit(edit::SetFiltered{!ui.document.source().filtered}); }, nullptr,
       [](const Context& ui) { return ui.document.source().filtered; }},
      {"Edit", "Copy the pixel's value", 'C', ctrl, copy_value,
       [](const Context& ui) { return ui.state.hovered_pane.has_value(); }, nullptr, true},
      {"Edit", "Copy the command line", 'C', ctrl | shift,
       [](Context& ui) { copy(ui, command_line(ui.document.source(), ui.document.preset_of(ui.pane()))); }},
      {"Edit", "Copy as Python", 0, 0, [](Context& ui) { copy(ui, python_code(ui.document.preset.stack)); }},
      {"Edit", "Copy as C++", 0, 0, [](Context& ui) { copy(ui, cpp_code(ui.document.preset.stack)); }},

      {"Presets", "Load a preset...", 'O', ctrl | shift, ask<Kind::load_preset>},
      {"Presets", "Save the preset...", 'S', ctrl | shift, ask<Kind::save_preset>},
      {"Presets", "Export as CUDA...", 0, 0, ask<Kind::export_stack>},

      {"View", "Fit", 'F', 0, fit_view},
      {"View", "1:1", '1', 0, [](Context& ui) { zoom(ui, [](double) { return 1.0; }); }},
      {"View", "Zoom in", '=', 0,
       [](Context& ui) { zoom(ui, [](double now) { return std::exp2(std::floor(std::log2(now)) + 1); }); }},
      {"View", "Zoom out", '-', 0,
       [](Context& ui) { zoom(ui, [](double now) { return std::exp2(std::ceil(std::log2(now)) - 1); }); }},
      {"View", "Go to a pixel...", 'G', ctrl, [](Context& ui) { ui.state.open_go_to = true; },
       [](const Context& ui) { return ui.shown().shown.has_value(); }},
      {"View", "Next source", key::right, 0, step_source<1>, has_other_sources, nullptr, true},
      {"View", "Previous source", key::left, 0, step_source<-1>, has_other_sources},
      {"View", "Next page or layer", key::page_down, 0, step_part<1>, has_other_parts},
      {"View", "Previous page or layer", key::page_up, 0, step_part<-1>, has_other_parts},
      toggle<&State::panels>("Side panels", key::tab, true),
      toggle<&State::sources_open>("Sources panel", 0),
      toggle<&State::stack_open>("Stack panel", 0),
      {"View", "Enlarge the tool", 'Z', shift, enlarge_tool, nullptr,
       [](const Context& ui) { return ui.state.tools_enlarged; }},

      {"Panes", "Tile what is open", 'G', 0, [](Context& ui) { ui.emit(edit::Tile{}); }},
      {"Panes", "Duplicate the pane", 'D', ctrl, [](Context& ui) { ui.emit(edit::AddPane{ui.pane()}); }},
      {"Panes", "Close the pane", 'W', ctrl, [](Context& ui) { ui.emit(edit::ClosePane{ui.pane().id}); },
       has_other_panes},
      {"Panes", "Next pane", key::down, 0, step_pane<1>, has_other_panes},
      {"Panes", "Previous pane", key::up, 0, step_pane<-1>, has_other_panes},
      {"Panes", "Enlarge the pane", 'Z', 0, [](Context& ui) { ui.emit(edit::Enlarge{!ui.document.enlarged}); },
       has_other_panes, [](const Context& ui) { return ui.document.enlarged; }, true},
      {"Panes", "Link its view and pointer", 'L', shift, toggle_link, has_other_panes,
       [](const Context& ui) { return ui.pane().linked; }},
      {"Panes", "Contact sheet", 'G', shift, [](Context& ui) { ui.emit(edit::SetSheet{!ui.shown().sheet}); },
       [](const Context& ui) { return ui.shown().entries > 0; },
       [](const Context& ui) { return ui.shown().sheet.has_value(); }},
      {"Panes", "Overlays", 'O', 0, toggle_overlays,
       [](const Context& ui) { return !ui.document.source().overlays.empty(); }, shows_overlays},

      tool<Tool::inspect>("Inspect", "Inspect", 'I'),
      tool<Tool::profile>("Inspect", "Profile", 'T', shift),
      {"Inspect", "Show the next stage", ']', 0, step_image<1>, nullptr, nullptr, true},
      {"Inspect", "Show the stage before", '[', 0, step_image<-1>},
      {"Inspect", "Next channel", 'V', 0, next_channel},
      {"Inspect", "Brighter", 'E', 0, step_exposure<1>},
      {"Inspect", "Darker", 'E', shift, step_exposure<-1>},
      {"Inspect", "Automatic range", 'A', shift, toggle_automatic_range, nullptr,
       [](const Context& ui) { return ui.shown().display.automatic(); }},
      {"Inspect", "False colour", 'M', 0, [](Context& ui) { set_palette(ui, ui.shown().display.palette < 0 ? 0 : -1); },
       nullptr, [](const Context& ui) { return ui.shown().display.palette >= 0; }},
      display_toggle<&Display::clipping>("Mark clipping", 'K', 0),
      {"Inspect", "Reset the display", '0', 0, [](Context& ui) { ui.set(Display{}); }},
      {"Inspect", "Pin a probe", 'P', 0, pin_probe, points_at_pixel, nullptr, true},
      {"Inspect", "Find the first NaN", 'N', 0, ask_for<request::FindNan{}>},
      {"Inspect", "Pause on NaN", 'N', shift,
       [](Context& ui) { ui.set(&Inspection::stop_on_nan, !ui.document.inspection.stop_on_nan); }, nullptr,
       [](const Context& ui) { return ui.document.inspection.stop_on_nan; }},
      display_toggle<&Display::marks>("Mark NaN and infinity", 0, 0),

      tool<Tool::compare>("Compare", "Compare", 'C'),
      tool<Tool::tune>("Compare", "Tune", 'T'),
      {"Compare", "Choose a reference...", 'R', ctrl, ask<Kind::open_reference>, nullptr, nullptr, true},
      {"Compare", "Pin a snapshot", 'B', 0, ask_for<request::PinSnapshot{}>},
      versus<Versus::wipe>("Wipe", 'W'),
      versus<Versus::side_by_side>("Side by side", 'S'),
      versus<Versus::flicker>("Flicker", 'X'),
      versus<Versus::difference>("Difference", 'D'),
      {"Compare", "Go to the worst pixel", 'J', 0, [](Context& ui) { go_to(ui, worst_pixel(ui).value_or(Pixel{})); },
       [](const Context& ui) { return worst_pixel(ui).has_value(); }, nullptr, true},

      {"Playback", "Play", ' ', 0, [](Context& ui) { ui.emit(edit::Play{!ui.document.playing}); }, has_timeline,
       [](const Context& ui) { return ui.document.playing; }},
      {"Playback", "Next frame", '.', 0, [](Context& ui) { ui.emit(request::StepFrame{1}); }, can_step},
      {"Playback", "Previous frame", ',', 0, [](Context& ui) { ui.emit(request::StepFrame{-1}); }, can_step},
      {"Playback", "To the start", key::home, 0, [](Context& ui) { ui.emit(request::Seek{0}); }, has_start},
      {"Playback", "Loop", 'L', 0, [](Context& ui) { ui.emit(edit::Loop{!ui.document.loop}); }, has_frames,
       [](const Context& ui) { return ui.document.loop; }},
      {"Playback", "Let the program continue", continue_shortcut.key, 0, ask_for<request::Continue{}>, is_paused},
      {"Playback", "Record the result", 'R', 0, [](Context& ui) { ui.emit(request::Record{}); }, nullptr,
       [](const Context& ui) { return ui.status.recorded.has_value(); }, true},

      {"Help", "Find a command...", 'P', ctrl, [](Context& ui) { ui.state.open_palette = true; }},
      {"Help", "Mouse and keys", key::function(1), 0, [](Context& ui) { ui.state.open_help = true; }},
  };
}

}  // namespace

std::string shortcut_text(const Context& ui, Shortcut shortcut) {
  return (ui.state.in_browser ? shortcut.for_browser() : shortcut).text();
}

std::span<const Action> all_actions() {
  static const std::vector<Action> actions = make_actions();
  return actions;
}

void load_builtin_preset(Context& ui, const std::string& name) {
  ui.emit(edit::LoadPreset{{builtin_preset(name).stack, ui.document.preset.inputs}});
}

bool toolkit_takes(const Context& ui, int code) { return code != key::tab || is_typing(ui); }

bool run_shortcut(Context& ui, Shortcut pressed, bool repeated) {
  if (pressed.key == '=') pressed.modifiers &= ~key::shift;  // Which many keyboards need for a plus.
  if (pressed.key == 0 || (repeated && !pressed.repeats())) return false;
  bool known = false;
  for (const Action& action : all_actions()) {
    const Shortcut own = action.shortcut();
    if (own != pressed && !(ui.state.in_browser && own.for_browser() == pressed)) continue;
    if (is_typing(ui) && own.key != key::function(12)) continue;  // A screenshot may be of an open menu.
    if (action.enabled == nullptr || action.enabled(ui)) action.run(ui);
    known = true;
  }
  return known;
}

}  // namespace tt::ui
