#pragma once

#include <deque>

#include "app/ui/ui.hpp"
#include "app/web/server/messages.hpp"

namespace tt::web {

/// Forwards the browser pages' input to Dear ImGui and the shortcuts. The `Gui` must outlive this object.
///
/// Dear ImGui 1.86 only samples the input state once per frame. It is therefore given at most one button or key change
/// per frame, so that no event is lost or reordered when a slow connection delivers many at once.
class PageInput {
 public:
  PageInput();
  PageInput(const PageInput&) = delete;
  PageInput& operator=(const PageInput&) = delete;
  ~PageInput();

  void add(const std::vector<Input>& inputs) { queue_.insert(queue_.end(), inputs.begin(), inputs.end()); }
  bool pending() const { return !queue_.empty() || pressed_; }

  /// Forwards this frame's input. Call it from the `take_input` callback of `Gui::build`.
  void pass_on(ui::Context& context);

  /// Returns the `Input::time` of the last input that was forwarded.
  double time() const { return time_; }

  /// What the UI has put on the clipboard since the last call.
  std::optional<std::string> take_copied() { return std::exchange(copied_, std::nullopt); }

  /// Returns the CSS name of the mouse cursor that the UI wants.
  static const char* cursor();

 private:
  /// Each overload forwards one event, and returns whether this frame can take more.
  bool pass_on(ui::Context& context, const Pointer& pointer, int modifiers);
  static bool pass_on(ui::Context& context, const Wheel& wheel, int modifiers);
  bool pass_on(ui::Context& context, const Keystroke& stroke, int modifiers);

  /// Whether `input` must wait for a new frame, because the UI has to see a pointer move or a key release first.
  bool needs_own_frame(const Input& input) const;

  std::deque<Input> queue_;
  Pointer pointer_;
  std::optional<ImGuiKey> pressed_;  ///< The key to release in the next frame.
  /// The number of frames for which keystrokes are held back, because a field that opens or closes gains or loses
  /// keyboard focus only after that delay.
  int frames_to_rest_ = 0;
  double time_ = 0;
  std::optional<std::string> copied_;
};

}  // namespace tt::web
