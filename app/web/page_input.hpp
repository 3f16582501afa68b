#pragma once

#include <deque>

#include "app/ui/ui.hpp"
#include "app/web/server/messages.hpp"

namespace tt::web {

/// Passes the pages' input on to Dear ImGui and the shortcuts. The `Gui` must outlast it.
///
/// Dear ImGui 1.86 sees only the state of the input at each frame. It gets one change of a button or a key a frame, so
/// that none is lost or reordered when a slow link delivers many at once.
class PageInput {
 public:
  PageInput();
  PageInput(const PageInput&) = delete;
  PageInput& operator=(const PageInput&) = delete;
  ~PageInput();

  void add(const std::vector<Input>& inputs) { queue_.insert(queue_.end(), inputs.begin(), inputs.end()); }
  bool pending() const { return !queue_.empty() || pressed_; }

  /// For `Gui::build`.
  void pass_on(ui::Context& context);

  /// `Input::time` of the last one that has been passed on.
  double time() const { return time_; }

  /// What the UI has put on the clipboard since the last call.
  std::optional<std::string> take_copied() { return std::exchange(copied_, std::nullopt); }

  /// The pointer's shape that the UI wants, as CSS names it.
  static const char* cursor();

 private:
  /// Each returns whether this frame has room for more.
  bool pass_on(ui::Context& context, const Pointer& pointer, int modifiers);
  static bool pass_on(ui::Context& context, const Wheel& wheel, int modifiers);
  bool pass_on(ui::Context& context, const Keystroke& stroke, int modifiers);

  /// Whether it must start a frame, as the UI has to see the pointer's move or a key's release first.
  bool needs_own_frame(const Input& input) const;

  std::deque<Input> queue_;
  Pointer pointer_;
  std::optional<ImGuiKey> pressed_;  ///< It is released in the next frame.
  int frames_to_rest_ = 0;           ///< A field that opens or closes takes or gives up the keyboard only after them.
  double time_ = 0;
  std::optional<std::string> copied_;
};

}  // namespace tt::web
