#include "app/web/page_input.hpp"

#include <map>

#include "app/ui/actions.hpp"
#include "app/ui/widgets/compat.hpp"

namespace tt::web {
namespace {

constexpr int frames_until_focus = 2;

/// The keys that Dear ImGui's fields and lists use. Pasted text comes as text, so V is not among them.
const std::map<int, ImGuiKey>& toolkit_keys() {
  namespace key = ui::key;
  static const std::map<int, ImGuiKey> keys{{key::escape, ImGuiKey_Escape},
                                            {key::enter, ImGuiKey_Enter},
                                            {key::tab, ImGuiKey_Tab},
                                            {key::backspace, ImGuiKey_Backspace},
                                            {key::insert, ImGuiKey_Insert},
                                            {key::erase, ImGuiKey_Delete},
                                            {key::right, ImGuiKey_RightArrow},
                                            {key::left, ImGuiKey_LeftArrow},
                                            {key::down, ImGuiKey_DownArrow},
                                            {key::up, ImGuiKey_UpArrow},
                                            {key::home, ImGuiKey_Home},
                                            {key::end, ImGuiKey_End},
                                            {'A', ImGuiKey_A},
                                            {'C', ImGuiKey_C},
                                            {'X', ImGuiKey_X},
                                            {'Y', ImGuiKey_Y},
                                            {'Z', ImGuiKey_Z}};
  return keys;
}

}  // namespace

PageInput::PageInput() {
  ImGuiIO& io = ImGui::GetIO();
  io.ConfigInputTextCursorBlink = false;  // An idle window sends no frames.
  io.ClipboardUserData = this;
  io.SetClipboardTextFn = [](void* self, const char* text) { static_cast<PageInput*>(self)->copied_ = text; };
  io.GetClipboardTextFn = [](void* /*self*/) { return ""; };
  ui::expect_direct_input();
}

PageInput::~PageInput() { ImGui::GetIO().SetClipboardTextFn = nullptr; }

void PageInput::pass_on(ui::Context& context) {
  context.state.in_browser = true;
  if (const std::optional<ImGuiKey> key = std::exchange(pressed_, std::nullopt)) {
    ui::set_key(*key, false);
    return;
  }
  frames_to_rest_ = std::max(frames_to_rest_ - 1, 0);
  if (context.state.frames_until_overlay_shot > 0) return;  // A later key must not get into that shot.
  for (bool first = true; !queue_.empty(); first = false) {
    if (needs_own_frame(queue_.front()) && !first) return;
    if (frames_to_rest_ > 0 && std::holds_alternative<Keystroke>(queue_.front().event)) return;
    const Input input = std::move(queue_.front());
    queue_.pop_front();
    if (input.time > 0) time_ = input.time;
    ui::set_modifiers(input.modifiers);
    if (!std::visit([&](const auto& event) { return this->pass_on(context, event, input.modifiers); }, input.event))
      return;
  }
}

bool PageInput::needs_own_frame(const Input& input) const {
  if (const auto* const pointer = std::get_if<Pointer>(&input.event)) return pointer->buttons != pointer_.buttons;
  const auto* const stroke = std::get_if<Keystroke>(&input.event);
  return stroke != nullptr && (stroke->text.empty() || !ImGui::GetIO().WantTextInput);
}

bool PageInput::pass_on(ui::Context& /*context*/, const Pointer& pointer, int modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  const bool clicks = pointer.buttons != pointer_.buttons;
  const bool moves = pointer.inside && (!pointer_.inside || pointer.x != pointer_.x || pointer.y != pointer_.y);
  // A drag that is broken off ends where it was.
  if (pointer.inside || !clicks)
    io.MousePos = pointer.inside ? ImVec2{pointer.x, pointer.y} : ImVec2{-FLT_MAX, -FLT_MAX};
  if (clicks && moves) {  // As from a touch screen. An item must be hovered before it can be pressed.
    queue_.push_front({pointer, modifiers});
    pointer_ = {true, pointer.x, pointer.y, pointer_.buttons};
    return false;
  }
  for (int button = 0; button < 3; ++button) io.MouseDown[button] = (pointer.buttons >> button & 1) != 0;
  pointer_ = pointer;
  if (clicks) frames_to_rest_ = frames_until_focus + 1;
  return !clicks;
}

bool PageInput::pass_on(ui::Context& /*context*/, const Wheel& wheel, int /*modifiers*/) {
  ImGui::GetIO().MouseWheelH += wheel.x;
  ImGui::GetIO().MouseWheel += wheel.y;
  return true;
}

bool PageInput::pass_on(ui::Context& context, const Keystroke& stroke, int modifiers) {
  // A held key repeats no faster than frames take it.
  if (stroke.repeat && !queue_.empty() && std::holds_alternative<Keystroke>(queue_.front().event)) return true;
  if (ImGui::GetIO().WantTextInput && !stroke.text.empty()) {
    ImGui::GetIO().AddInputCharactersUTF8(stroke.text.c_str());
    return true;
  }
  if (const auto found = toolkit_keys().find(stroke.key);
      found != toolkit_keys().end() && ui::toolkit_takes(context, stroke.key)) {
    pressed_ = found->second;
    ui::set_key(found->second, true);
  }
  const bool ends_typing = stroke.key == ui::key::enter || stroke.key == ui::key::escape;
  if (ui::run_shortcut(context, {stroke.key, modifiers}, stroke.repeat) || ends_typing)
    frames_to_rest_ = frames_until_focus + 1;
  return false;
}

const char* PageInput::cursor() {
  switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput: return "text";
    case ImGuiMouseCursor_ResizeNS: return "ns-resize";
    case ImGuiMouseCursor_ResizeEW: return "ew-resize";
    case ImGuiMouseCursor_Hand: return "pointer";
    default: return "default";
  }
}

}  // namespace tt::web
