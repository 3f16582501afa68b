#include "app/host/offscreen.hpp"

namespace tt {

OffscreenHost::OffscreenHost(const SessionOptions& options, const Handover& start, std::optional<Size> size)
    : GuiHost(options), gui_(start.panels, 1, 1) {
  glDisable(GL_DITHER);
  resize(size.value_or(usual_window_size));
}

void OffscreenHost::wake() {
  const std::lock_guard lock(mutex_);
  awake_ = true;
  woken_.notify_one();
}

void OffscreenHost::sleep(std::optional<double> seconds) {
  std::unique_lock lock(mutex_);
  const auto awake = [this] { return awake_; };
  if (seconds) {
    woken_.wait_for(lock, std::chrono::duration<double>(*seconds), awake);
  } else {
    woken_.wait(lock, awake);
  }
  awake_ = false;
}

GLuint OffscreenHost::framebuffer() { return target_->name(); }

bool OffscreenHost::wait_for_input(std::optional<double> seconds) {
  sleep(seconds);
  return false;
}

void OffscreenHost::pass_on_input(ui::Context& /*context*/) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(size().width), static_cast<float>(size().height)};
  const double time = now();
  io.DeltaTime = static_cast<float>(std::max(time - std::exchange(last_frame_, time), 1e-6));
}

}  // namespace tt
