#pragma once

#include <functional>

#include "app/session/document/command.hpp"
#include "app/session/evaluation/workspace.hpp"
#include "app/session/output/saver.hpp"

namespace tt {

/// All the state needed to draw the captions, legends, labels and marks over the pictures.
struct Annotations {
  const Document& document;
  const WorkspaceStatus& status;
  std::span<const PaneLayout> layouts;
  Area area;  ///< Where the canvas lies in the framebuffer.
  Size framebuffer;
  double magnification = 1;  ///< The scale of text, on top of the screen's own scale factor.
  bool live = true;          ///< If false, the pointer and the active pane are not highlighted.
};

/// How the window looked in one frame, apart from its pictures.
struct WindowLook {
  Size size;
  Area picture_area;
  int caption_height = 0;
  double line_scale = 1;
  std::optional<Inbox::TimelinePosition> timeline;
  bool flickers_to_other = false;
  GLuint framebuffer = 0;
  std::function<void()> draw_ui;  ///< Draws the UI over the bound framebuffer.
};

constexpr bool shows_ui(Shot shot) { return shot == Shot::window || shot == Shot::overlaid_view; }

/// Reads the pixels of a save or a screenshot back from GL and passes them to the saver.
class ShotReader {
 public:
  /// A callback that draws annotations over the bound framebuffer.
  using Annotate = std::function<void(const Annotations&)>;

  ShotReader(Saver& saver, Canvas& canvas, Annotate annotate)
      : saver_(saver), canvas_(canvas), annotate_(std::move(annotate)) {}

  /// Reads the result, or draws the job's own view of it off screen. Throws if the shot needs a result and has none.
  void read(Shot shot, const Saver::Job& job, const Workspace& workspace, const WindowLook& look);

  /// Reads the window itself, once it has been drawn and before the swap.
  void read_window(Shot shot, const Saver::Job& job, const WindowLook& look);

 private:
  void read_result(const Saver::Job& job, const PaneImages& pane);
  void read_workspace(const Saver::Job& job, const Workspace& workspace, const WorkspaceStatus& status,
                      const WindowLook& look);
  void read_bound(Shot shot, const Saver::Job& job, const WindowLook& look);

  Saver& saver_;
  Canvas& canvas_;
  Annotate annotate_;
};

}  // namespace tt
