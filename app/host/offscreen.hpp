#pragma once

#include <condition_variable>

#include "app/common/clock.hpp"
#include "app/host/gui_host.hpp"
#include "app/session/render/render_target.hpp"
#include "interop/headless_context.hpp"

namespace tt {

/// Draws the window into a framebuffer of a headless GL context. On its own it has no input, and is used for
/// screenshots.
class OffscreenHost : public GuiHost {
 public:
  OffscreenHost(const SessionOptions& options, const Handover& start, std::optional<Size> size);

  double now() const final { return steady_seconds(); }
  void wake() final;
  void wait(double seconds) final { sleep(seconds); }

 protected:
  Gui& gui() final { return gui_; }
  GLuint framebuffer() final;
  bool wait_for_input(std::optional<double> seconds) override;
  void pass_on_input(ui::Context& context) override;
  void present(const std::string& /*title*/) override { glFlush(); }

  Size size() const { return target_->size(); }

  /// Resizes the framebuffer. If GL cannot allocate the new size, it throws and keeps the current one.
  void resize(Size size) { target_ = std::make_unique<RenderTarget>(size); }

  /// Blocks until `wake` is called or, if given, `seconds` have passed.
  void sleep(std::optional<double> seconds);

 private:
  HeadlessContext context_;
  Gui gui_;
  std::unique_ptr<RenderTarget> target_;
  double last_frame_ = steady_seconds();
  std::mutex mutex_;
  std::condition_variable woken_;
  bool awake_ = false;
};

}  // namespace tt
