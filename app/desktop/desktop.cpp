#include "app/desktop/desktop.hpp"

#include <GLFW/glfw3.h>

#include "app/desktop/dialog.hpp"
#include "app/desktop/input.hpp"

namespace tt {
namespace {

class Desktop final : public GuiHost {
 public:
  Desktop(const SessionOptions& options, const Handover& start, std::optional<Size> size)
      : GuiHost(options),
        keeps_size_(!size && start.guilty.empty()),
        window_(size, true,
                start.window.width > 0 ? std::optional(Size{start.window.width, start.window.height}) : std::nullopt),
        gui_(start.panels, scales_.first, scales_.second) {
    if (!start.guilty.empty()) window_.move_to({start.window.x, start.window.y});
  }

  double now() const override { return glfwGetTime(); }
  void wake() override { Window::wake(); }
  void wait(double seconds) override { glfwWaitEventsTimeout(seconds); }
  Region place() const override { return window_.place(); }

  std::optional<DialogAnswer> ask_for_path(const PathUse& use, const std::stop_token& stop) override {
    return ask_desktop_for_path(use, stop);
  }

 protected:
  Gui& gui() override { return gui_; }
  void on_end() override { glfwHideWindow(window_.handle()); }

  bool wait_for_input(std::optional<double> seconds) override {
    if (seconds == 0) {
      glfwPollEvents();
    } else {
      seconds ? glfwWaitEventsTimeout(*seconds) : glfwWaitEvents();
    }
    // On Wayland, a window learns its scale only once it is on a screen.
    const std::pair scales{window_.content_scale(), window_.framebuffer_scale()};
    const bool rescaled = scales.second > 0 && std::exchange(scales_, scales).first != scales.first;
    if (rescaled) Gui::set_scale(scales.first, scales.second);
    return input_.is_new() || rescaled;
  }

  bool has_queued_input() const override { return !window_.keys.empty(); }

  std::vector<Command> take_commands(const Status& /*status*/) override {
    std::vector<Command> commands;
    if (!window_.dropped.empty()) commands.emplace_back(request::Drop{std::exchange(window_.dropped, {})});
    if (glfwWindowShouldClose(window_.handle()) == GLFW_TRUE) {
      glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
      commands.emplace_back(request::Quit{});
    }
    return commands;
  }

  void pass_on_input(ui::Context& context) override { input_.pass_on(context); }
  bool hidden() const override { return window_.minimised(); }

  void present(const std::string& title) override {
    window_.set_title(title);
    window_.swap();
  }

  std::optional<Size> size_to_remember() const override {
    return keeps_size_ ? std::optional(Size{place().width, place().height}) : std::nullopt;
  }

 private:
  bool keeps_size_;
  Window window_;
  std::pair<float, float> scales_{window_.content_scale(), window_.framebuffer_scale()};
  Gui gui_;
  WindowInput input_{window_};
};

}  // namespace

std::unique_ptr<GuiHost> make_desktop_host(const SessionOptions& options, const Handover& start,
                                           std::optional<Size> size) {
  return std::make_unique<Desktop>(options, start, size);
}

}  // namespace tt
