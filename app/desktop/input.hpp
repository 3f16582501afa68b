#pragma once

#include "app/desktop/window.hpp"
#include "app/ui/ui.hpp"

namespace tt {

/// Forwards the window's pointer and key events to Dear ImGui and the shortcuts. The `Gui` must outlive this object.
class WindowInput {
 public:
  explicit WindowInput(Window& window);
  WindowInput(const WindowInput&) = delete;
  WindowInput& operator=(const WindowInput&) = delete;
  ~WindowInput();

  /// Forwards this frame's input. Call it from the `take_input` callback of `Gui::build`.
  void pass_on(ui::Context& context);

  /// Whether the user has done anything since the last call.
  bool is_new();

 private:
  void pass_on_keys(ui::Context& context);

  Window& window_;
  Size last_size_;
};

}  // namespace tt
