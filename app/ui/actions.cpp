#include "app/ui/actions.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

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
  const long long count = ui.status.picture->parts;
  ui.emit(edit::SetReadOption{"index", std::to_string((ui.document.source().reading.index + count + Step) % count)});
}

bool has_other_parts(const Context& ui) { return ui.status.picture && ui.status.picture->parts > 1; }

/// `new_zoom` is given the present one.
void zoom(Context& ui, double (*new_zoom)(double)) {
  if (!ui.status.shown) return;
  const Size picture = displayed_size(*ui.status.shown, ui.status.pixel_aspect);
  const View view = ui.document.view.resolved(picture, ui.state.picture_area.size);
  ui.emit(edit::SetView{view.zoomed(new_zoom(view.zoom), {}, picture)});
}

template <bool View::* Member, bool Toggles>
void set_view(Context& ui) {
  View view = ui.document.view;
  view.*Member = !Toggles || !(view.*Member);
  ui.emit(edit::SetView{view});
}

template <bool State::* Member>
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
bool has_other_sources(const Context& ui) { return ui.document.sources.size() > 1; }

std::vector<Action> make_actions() {
  return {
      {"File", "Open...", 'O', ctrl, ask<Kind::open_picture>},
      {"File", "Open a folder...", 'K', ctrl, ask<Kind::open_folder>},
      {"File", "Save the result...", 'S', ctrl, ask<Kind::save_result>},
      {"File", "Screenshot of the result", GLFW_KEY_F12, 0, shoot<Shot::result>, nullptr, nullptr, true},
      {"File", "Screenshot of the view", GLFW_KEY_F12, shift, shoot<Shot::view>},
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

      {"Presets", "Load a preset...", 'O', ctrl | shift, ask<Kind::load_preset>},
      {"Presets", "Save the preset...", 'S', ctrl | shift, ask<Kind::save_preset>},

      {"View", "Fit", 'F', 0, set_view<&View::fit, false>},
      {"View", "1:1", '1', 0, [](Context& ui) { zoom(ui, [](double) { return 1.0; }); }},
      {"View", "Zoom in", '=', 0,
       [](Context& ui) { zoom(ui, [](double now) { return std::exp2(std::floor(std::log2(now)) + 1); }); }},
      {"View", "Zoom out", '-', 0,
       [](Context& ui) { zoom(ui, [](double now) { return std::exp2(std::ceil(std::log2(now)) - 1); }); }},
      {"View", "Before and after", 'W', 0, set_view<&View::wipe, true>, nullptr,
       [](const Context& ui) { return ui.document.view.wipe; }, true},
      {"View", "Next source", GLFW_KEY_RIGHT, 0, step_source<1>, has_other_sources},
      {"View", "Previous source", GLFW_KEY_LEFT, 0, step_source<-1>, has_other_sources},
      {"View", "Next page or layer", GLFW_KEY_PAGE_DOWN, 0, step_part<1>, has_other_parts},
      {"View", "Previous page or layer", GLFW_KEY_PAGE_UP, 0, step_part<-1>, has_other_parts},
      toggle<&State::panels>("Side panels", GLFW_KEY_TAB, true),
      toggle<&State::sources_open>("Sources panel", 0),
      toggle<&State::stack_open>("Stack panel", 0),

      {"Playback", "Play", ' ', 0, [](Context& ui) { ui.emit(edit::Play{!ui.document.playing}); }, has_timeline,
       [](const Context& ui) { return ui.document.playing; }},
      {"Playback", "Next frame", '.', 0, [](Context& ui) { ui.emit(request::Step{1}); }, has_frames},
      {"Playback", "Previous frame", ',', 0, [](Context& ui) { ui.emit(request::Step{-1}); }, has_frames},
      {"Playback", "To the start", GLFW_KEY_HOME, 0, [](Context& ui) { ui.emit(request::Seek{0}); }, has_frames},
      {"Playback", "Loop", 'L', 0, [](Context& ui) { ui.emit(edit::Loop{!ui.document.loop}); }, has_frames,
       [](const Context& ui) { return ui.document.loop; }},
      {"Playback", "Record the result", 'R', 0, [](Context& ui) { ui.emit(request::Record{}); }, nullptr,
       [](const Context& ui) { return ui.status.recorded.has_value(); }, true},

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

void run_shortcut(Context& ui, int key, int modifiers) {
  for (const Action& action : all_actions()) {
    if (action.key == key && action.modifiers == modifiers && (action.enabled == nullptr || action.enabled(ui)))
      action.run(ui);
  }
}

}  // namespace tt::ui
