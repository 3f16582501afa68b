#pragma once

#include <functional>

#include "app/viewer/canvas.hpp"
#include "app/viewer/command.hpp"
#include "app/viewer/evaluator.hpp"
#include "app/viewer/saver.hpp"

namespace tt {

/// How the window looked in one frame, apart from its picture.
struct WindowLook {
  Size size;
  Area picture_area;
  bool flickers_to_other = false;
  std::function<void()> draw_ui;  ///< Over the bound framebuffer.
};

/// A document's finished result, and what drawing it needs.
struct ShotSubject {
  const Evaluator& evaluator;
  std::shared_ptr<const Picture> picture;
  double pixel_aspect = 1;
  std::string no_result;  ///< Why there is none, if so.
};

constexpr bool shows_ui(Shot shot) { return shot == Shot::window || shot == Shot::overlaid_view; }

/// Gets the pixels of a save or a screenshot from GL to the saver.
class ShotReader {
 public:
  ShotReader(Saver& saver, Canvas& canvas) : saver_(saver), canvas_(canvas) {}

  /// Reads the result, or draws the job's own view of it off screen. Throws if the shot needs a result and has none.
  void read(Shot shot, const Saver::Job& job, const ShotSubject& subject, const WindowLook& look);

  /// Reads the window itself, once it has been drawn and before the swap.
  void read_window(Shot shot, const Saver::Job& job, const WindowLook& look);

 private:
  void read_bound(Shot shot, const Saver::Job& job, const WindowLook& look);

  Saver& saver_;
  Canvas& canvas_;
};

}  // namespace tt
