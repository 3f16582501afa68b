#pragma once

#include "app/desktop/window.hpp"
#include "app/ui/ui.hpp"

namespace tt {

/// Passes the window's pointer and keys on to Dear ImGui and the shortcuts. The `Gui` must outlast it.
class WindowInput {
 public:
  explicit WindowInput(Window& window);
  WindowInput(const WindowInput&) = delete;
  WindowInput& operator=(const WindowInput&) = delete;
  ~WindowInput();

  /// For `Gui::build`.
  void pass_on(ui::Context& context);

  /// Whether the user has done anything since the last call.
  bool is_new();

 private:
  void pass_on_keys(ui::Context& context);

  Window& window_;
  Size last_size_;
};

}  // namespace tt
