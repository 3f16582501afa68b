#include "app/ui/actions.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "app/command_line.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/panes.hpp"

namespace tt::ui {
namespace {

constexpr int ctrl = GLFW_MOD_CONTROL;
constexpr int shift = GLFW_MOD_SHIFT;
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
  ui.emit(edit::SelectSource{(ui.document.current + count + Step) % count});
}

template <int Step>
void step_part(Context& ui) {
  const long long count = ui.status.picture->parts.count;
  ui.emit(edit::SetReadOption{"index", std::to_string((ui.document.source().reading.index + count + Step) % count)});
}

bool has_other_parts(const Context& ui) { return ui.status.picture && ui.status.picture->parts.count > 1; }

/// `new_zoom` is given the present one.
void zoom(Context& ui, double (*new_zoom)(double)) {
  if (!ui.status.shown) return;
  const Size picture = displayed_size(*ui.status.shown, ui.status.pixel_aspect);
  const View view = resolved_view(ui);
  ui.emit(edit::SetView{view.zoomed(new_zoom(view.zoom), {}, picture)});
}

template <Tool Which>
Action tool(std::string_view menu, const char* label, int key, int modifiers = 0) {
  return {menu,
          label,
          key,
          modifiers,
          [](Context& ui) {
            const bool on_show = ui.document.inspection.tool == Which && ui.state.panels && ui.state.stack_open;
            ui.set(&Inspection::tool, on_show ? Tool::none : Which);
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
          [](Context& ui) { ui.set(&View::versus, ui.document.view.versus == Way ? Versus::off : Way); },
          nullptr,
          [](const Context& ui) { return ui.document.view.versus == Way; },
          Way == Versus::wipe};
}

void change_display(Context& ui, const auto& change) {
  Display display = ui.document.view.display;
  change(display);
  ui.set(&View::display, display);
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
          [](const Context& ui) { return ui.document.view.display.*Member; }};
}

void next_channel(Context& ui) {
  const int channels = ui.status.shown.value_or(ImageDesc{}).format.channels;
  change_display(
      ui, [&](Display& display) { display.channel = display.channel + 1 < channels ? display.channel + 1 : -1; });
}

/// Round the source, the stages and the result.
template <int Step>
void step_image(Context& ui) {
  std::vector names{std::string(), std::string(source_name)};
  for (const Stage& stage : ui.document.preset.stack.stages) names.push_back(stage.name);
  const std::size_t place = (std::ranges::find(names, ui.document.shown_image()) - names.begin()) % names.size();
  ui.set(&Inspection::image, names[(place + names.size() + Step) % names.size()]);
}

bool points_at_pixel(const Context& ui) { return ui.state.wanted.pointed.has_value(); }

void pin_probe(Context& ui) {
  Inspection inspection = ui.document.inspection;
  inspection.toggle_probe(ui.state.wanted.pointed.value_or(Pixel{}));
  ui.state.scroll_to_marks = true;
  ui.emit(edit::SetInspection{inspection});
}

void copy_value(Context& ui) {
  const PixelValues& values = ui.status.values[0];
  if (values.pointed) copy(ui, value_text(values, *values.pointed));
}

std::optional<Pixel> worst_pixel(const Context& ui) {
  const Measurements* const figures = ui.status.figures.get();
  return figures != nullptr && figures->comparison ? figures->comparison->worst : std::nullopt;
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
bool can_step(const Context& ui) { return has_frames(ui) || ui.status.received; }
bool has_other_sources(const Context& ui) { return ui.document.sources.size() > 1; }

std::vector<Action> make_actions() {
  return {
      {"File", "Open...", 'O', ctrl, ask<Kind::open_picture>},
      {"File", "Open a folder...", 'K', ctrl, ask<Kind::open_folder>},
      {"File", "New kernel...", 'N', ctrl, ask<Kind::new_kernel>},
      {"File", "Save the result...", 'S', ctrl, ask<Kind::save_result>},
      {"File", "Screenshot of the result", GLFW_KEY_F12, 0, shoot<Shot::result>, nullptr, nullptr, true},
      {"File", "Screenshot of the view", GLFW_KEY_F12, shift, shoot<Shot::view>},
      {"File", "Screenshot with overlays", GLFW_KEY_F12, ctrl | shift,
       [](Context& ui) { ui.state.frames_until_overlay_shot = 2; }},
      {"File", "Screenshot of the window", GLFW_KEY_F12, ctrl, shoot<Shot::window>},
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
      {"Edit", "Copy the pixel's value", 'C', ctrl, copy_value, points_at_pixel, nullptr, true},
      {"Edit", "Copy the command line", 'C', ctrl | shift,
       [](Context& ui) { copy(ui, command_line(ui.document.source(), ui.document.preset)); }},

      {"Presets", "Load a preset...", 'O', ctrl | shift, ask<Kind::load_preset>},
      {"Presets", "Save the preset...", 'S', ctrl | shift, ask<Kind::save_preset>},

      {"View", "Fit", 'F', 0, [](Context& ui) { ui.set(&View::fit, true); }},
      {"View", "1:1", '1', 0, [](Context& ui) { zoom(ui, [](double) { return 1.0; }); }},
      {"View", "Zoom in", '=', 0,
       [](Context& ui) { zoom(ui, [](double now) { return std::exp2(std::floor(std::log2(now)) + 1); }); }},
      {"View", "Zoom out", '-', 0,
       [](Context& ui) { zoom(ui, [](double now) { return std::exp2(std::ceil(std::log2(now)) - 1); }); }},
      {"View", "Next source", GLFW_KEY_RIGHT, 0, step_source<1>, has_other_sources, nullptr, true},
      {"View", "Previous source", GLFW_KEY_LEFT, 0, step_source<-1>, has_other_sources},
      {"View", "Next page or layer", GLFW_KEY_PAGE_DOWN, 0, step_part<1>, has_other_parts},
      {"View", "Previous page or layer", GLFW_KEY_PAGE_UP, 0, step_part<-1>, has_other_parts},
      toggle<&State::panels>("Side panels", GLFW_KEY_TAB, true),
      toggle<&State::sources_open>("Sources panel", 0),
      toggle<&State::stack_open>("Stack panel", 0),

      tool<Tool::inspect>("Inspect", "Inspect", 'I'),
      tool<Tool::profile>("Inspect", "Profile", 'T', shift),
      {"Inspect", "Show the next stage", ']', 0, step_image<1>, nullptr, nullptr, true},
      {"Inspect", "Show the stage before", '[', 0, step_image<-1>},
      {"Inspect", "Next channel", 'V', 0, next_channel},
      {"Inspect", "Brighter", 'E', 0, step_exposure<1>},
      {"Inspect", "Darker", 'E', shift, step_exposure<-1>},
      display_toggle<&Display::automatic>("Automatic range", 'A', shift),
      {"Inspect", "False colour", 'M', 0,
       [](Context& ui) {
         change_display(ui, [](Display& display) { display.palette = display.palette < 0 ? 0 : -1; });
       },
       nullptr, [](const Context& ui) { return ui.document.view.display.palette >= 0; }},
      {"Inspect", "Reset the display", '0', 0, [](Context& ui) { ui.set(&View::display, {}); }},
      {"Inspect", "Pin a probe", 'P', 0, pin_probe, points_at_pixel, nullptr, true},
      {"Inspect", "Find the first NaN", 'N', 0, ask_for<request::FindNan{}>},
      {"Inspect", "Stop playing at a NaN", 'N', shift,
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
      {"Playback", "Next frame", '.', 0, [](Context& ui) { ui.emit(request::Step{1}); }, can_step},
      {"Playback", "Previous frame", ',', 0, [](Context& ui) { ui.emit(request::Step{-1}); }, can_step},
      {"Playback", "To the start", GLFW_KEY_HOME, 0, [](Context& ui) { ui.emit(request::Seek{0}); }, has_frames},
      {"Playback", "Loop", 'L', 0, [](Context& ui) { ui.emit(edit::Loop{!ui.document.loop}); }, has_frames,
       [](const Context& ui) { return ui.document.loop; }},
      {"Playback", "Record the result", 'R', 0, [](Context& ui) { ui.emit(request::Record{}); }, nullptr,
       [](const Context& ui) { return ui.status.recorded.has_value(); }, true},

      {"Help", "Find a command...", 'P', ctrl, [](Context& ui) { ui.state.open_palette = true; }},
      {"Help", "Mouse and keys", GLFW_KEY_F1, 0, [](Context& ui) { ui.state.open_help = true; }},
  };
}

std::string key_name(int key) {
  switch (key) {
    case GLFW_KEY_SPACE: return "Space";
    case GLFW_KEY_TAB: return "Tab";
    case GLFW_KEY_PAGE_UP: return "Page Up";
    case GLFW_KEY_PAGE_DOWN: return "Page Down";
    case GLFW_KEY_HOME: return "Home";
    case GLFW_KEY_LEFT: return "Left";
    case GLFW_KEY_RIGHT: return "Right";
    default: return key >= GLFW_KEY_F1 ? fmt::format("F{}", key - GLFW_KEY_F1 + 1) : fmt::format("{:c}", key);
  }
}

}  // namespace

std::string Action::shortcut() const {
  if (key == 0) return {};
  return fmt::format("{}{}{}", (modifiers & ctrl) != 0 ? "Ctrl+" : "", (modifiers & shift) != 0 ? "Shift+" : "",
                     key_name(key));
}

std::span<const Action> all_actions() {
  static const std::vector<Action> actions = make_actions();
  return actions;
}

void load_builtin_preset(Context& ui, const std::string& name) {
  ui.emit(edit::LoadPreset{{builtin_preset(name).stack, ui.document.preset.inputs}});
}

void run_shortcut(Context& ui, int key, int modifiers) {
  for (const Action& action : all_actions()) {
    if (action.key == key && action.modifiers == modifiers && (action.enabled == nullptr || action.enabled(ui)))
      action.run(ui);
  }
}

}  // namespace tt::ui
