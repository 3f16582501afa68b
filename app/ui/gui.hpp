#pragma once

#include <functional>
#include <vector>

#include "app/ui/ui.hpp"
#include "app/viewer/window.hpp"

namespace tt {

/// Dear ImGui on the window: its life, its input and its frames.
class Gui {
 public:
  Gui(Window& window, const Panels& panels);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Lays out a frame, and gives what the user asked for in it.
  std::vector<Command> build(const Document& document, const Status& status);

  /// Draws that frame over the bound framebuffer.
  static void render();

  /// Gives a function that draws that frame, even after others have been laid out.
  static std::function<void()> copy_of_frame();

  Area picture_area() const { return state_.picture_area; }
  const Panels& panels() const { return state_; }
  const WantedPixels& wanted_pixels() const { return state_.wanted; }

  /// Whether the user has done anything since the last call.
  bool has_new_input();

  /// Whether it needs a frame now and then even so, as for a notice that will go away.
  bool changes_by_itself() const;

  void notify(const std::string& text, bool is_error, bool lasts = false);
  void prompt_for_path(const PathUse& use);

 private:
  void pass_on_keys(ui::Context& context);

  Window& window_;
  ui::State state_;
  Size last_size_;
};

}  // namespace tt
