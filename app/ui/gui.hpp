#pragma once

#include <functional>
#include <vector>

#include "app/ui/ui.hpp"

namespace tt {

/// Dear ImGui on the current GL context: its life and its frames. The host gives it input and the display's size.
class Gui {
 public:
  /// The scales are as for `ui::set_theme`.
  Gui(const Panels& panels, float content_scale, float framebuffer_scale);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Changes them, between frames.
  static void set_scale(float content_scale, float framebuffer_scale = 1);

  /// Lays out a frame, and gives what the user asked for in it. `take_input` is called first.
  std::vector<Command> build(const Document& document, const Status& status,
                             const std::function<void(ui::Context&)>& take_input);

  /// Draws that frame over the bound framebuffer.
  static void render();

  /// Gives a function that draws that frame, even after others have been laid out.
  static std::function<void()> copy_of_frame();

  /// Draws text and marks over the bound framebuffer, between frames.
  void annotate(const Annotations& annotations) const;

  /// Of the frame that was laid out last.
  const Viewport& viewport() const { return state_.viewport; }

  /// Whether it needs the next frame at once, or one now and then, as for a notice that will go away.
  bool needs_frame() const { return state_.frames_until_overlay_shot > 0; }
  bool changes_by_itself() const;

  void notify(const std::string& text, Tone tone);
  void prompt_for_path(const PathUse& use);

 private:
  ui::State state_;
  std::unique_ptr<ImDrawList> annotation_list_;
};

}  // namespace tt
