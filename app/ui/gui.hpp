#pragma once

#include <functional>
#include <vector>

#include "app/ui/ui.hpp"

namespace tt {

/// Manages Dear ImGui's lifetime and frames on the current GL context. The host supplies the input and the display
/// size.
class Gui {
 public:
  /// See `ui::set_theme` for the two scale factors.
  Gui(const Panels& panels, float content_scale, float framebuffer_scale);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Changes the scale factors. Call it only between frames.
  static void set_scale(float content_scale, float framebuffer_scale = 1);

  /// Lays out a frame, and returns the commands that the user gave in it. `take_input` is called first.
  std::vector<Command> build(const Document& document, const Status& status,
                             const std::function<void(ui::Context&)>& take_input);

  /// Draws the frame from the last `build` over the bound framebuffer.
  static void render();

  /// Returns a function that draws the frame from the last `build`, even after later frames have been laid out.
  static std::function<void()> copy_of_frame();

  /// Draws text and marks over the bound framebuffer, between frames.
  void annotate(const Annotations& annotations) const;

  /// Returns the viewport of the frame that was laid out last.
  const Viewport& viewport() const { return state_.viewport; }

  /// `needs_frame` says whether the UI needs the next frame at once. `changes_by_itself` says whether it needs
  /// occasional frames, for example to remove a notice that expires.
  bool needs_frame() const { return state_.frames_until_overlay_shot > 0; }
  bool changes_by_itself() const;

  void notify(const std::string& text, Tone tone);
  void prompt_for_path(const PathUse& use);

 private:
  ui::State state_;
  std::unique_ptr<ImDrawList> annotation_list_;
};

}  // namespace tt
