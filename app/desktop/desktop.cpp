// The window's frame loop.
#include "app/desktop/desktop.hpp"

#include <GLFW/glfw3.h>

#include <future>
#include <thread>

#include "app/common/report.hpp"
#include "app/desktop/dialog.hpp"
#include "app/desktop/input.hpp"
#include "app/desktop/termination.hpp"
#include "app/ui/gui.hpp"
#include "core/error.hpp"

namespace tt {
namespace {

/// How long loads and other work whose results nobody will see may delay the exit.
constexpr std::chrono::seconds patience_at_exit{5};

class Desktop final : public Host {
 public:
  Desktop(const SessionOptions& options, const Handover& start, std::optional<Size> size)
      : keeps_size_(!size && start.guilty.empty()),
        attended_(!options.unattended()),
        window_(size, true,
                start.window.width > 0 ? std::optional(Size{start.window.width, start.window.height}) : std::nullopt),
        gui_(start.panels, window_.content_scale(), window_.framebuffer_scale()) {
    if (!start.guilty.empty()) window_.move_to({start.window.x, start.window.y});
  }

  /// Returns once the window has closed, and all that was being saved is on disk.
  void run(Session& session, const Pilot& pilot) {
    const Termination termination(Window::wake);
    do {
      wait_for_events(session);
      frame(session, pilot);
      if (session.context_lost()) abandon(session);
    } while (!closes(session));
    // Ctrl-C is a proper end to a recording. Otherwise, as at a logout, the next window offers the document back.
    if (Termination::requested() && !signal_ended_recording_) {
      session.close(true);
      Termination::carry_out();
    }
    glfwHideWindow(window_.handle());
    session.close(false);
    if (attended_) remember_layout(session.document());
  }

  double now() const override { return glfwGetTime(); }
  void wake() override { Window::wake(); }
  void wait(double seconds) override { glfwWaitEventsTimeout(seconds); }

  void notify(const std::string& text, Tone tone) override {
    Termination::requested() && tone != Tone::news ? report(text) : gui_.notify(text, tone);
    window_.stirred = true;
  }

  std::optional<DialogAnswer> ask_for_path(const PathUse& use, const std::stop_token& stop) override {
    return ask_desktop_for_path(use, stop);
  }
  void prompt_for_path(const PathUse& use) override {
    gui_.prompt_for_path(use);
    window_.stirred = true;
  }
  void annotate(const Annotations& annotations) override { gui_.annotate(annotations); }
  std::function<void()> copy_of_ui() override { return Gui::copy_of_frame(); }
  Region place() const override { return window_.place(); }

 private:
  /// An idle window does nothing.
  void wait_for_events(Session& session) {
    std::optional<double> deadline = session.next_deadline();
    if (gui_.changes_by_itself()) deadline = std::min(deadline.value_or(1), 0.1);
    if (deadline == 0 || !window_.keys.empty()) {
      glfwPollEvents();
    } else {
      deadline ? glfwWaitEventsTimeout(*deadline) : glfwWaitEvents();
    }
    if (input_.is_new() || gui_.needs_frame()) session.stir();
  }

  void frame(Session& session, const Pilot& pilot) {
    const Document& document = session.document();
    session.follow_tasks();
    if (!window_.dropped.empty()) session.execute(request::Drop{std::exchange(window_.dropped, {})});
    for (const Command& command :
         gui_.build(document, session.status(), std::bind_front(&WindowInput::pass_on, &input_)))
      session.execute(command);
    for (const Command& command : pilot ? pilot(document, session.status()) : std::vector<Command>())
      session.execute(command);
    Viewport viewport = gui_.viewport();
    viewport.hidden = window_.minimised();
    session.tick(viewport);
    window_.set_title((session.status().recorded ? "Recording: " : "") + document.source().title + " - texeltap");
    session.draw();
    Gui::render();
    session.finish_frame();
    glfwSwapBuffers(window_.handle());
  }

  bool closes(Session& session) {
    if (glfwWindowShouldClose(window_.handle()) == GLFW_TRUE) {
      glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
      session.execute(request::Quit{});
    }
    if (!Termination::requested()) return session.has_quit();
    glfwPollEvents();  // A key that was pressed just before the signal still counts.
    if (session.awaits_result() || !window_.keys.empty()) return false;
    signal_ended_recording_ = session.finish_saving();
    return true;
  }

  /// For when nothing can be drawn any more. The document is left behind, as after a crash.
  [[noreturn]] static void abandon(Session& session) {
    session.finish_saving();
    session.close(true);
    throw Error("the driver has reset OpenGL, as after a GPU hang. Start again, and the window offers your work back");
  }

  void remember_layout(const Document& document) const try {
    change_settings([&](Settings& settings) {
      if (keeps_size_) settings.window = {window_.place().width, window_.place().height};
      settings.panels = gui_.viewport().panels;
      settings.tool = document.inspection.tool;
    });
  } catch (const Error& error) {
    report(error.what());
  }

  bool keeps_size_;
  bool attended_;
  bool signal_ended_recording_ = false;
  Window window_;
  Gui gui_;
  WindowInput input_{window_};
};

/// A read from a pipe or a dead network drive cannot be cancelled.
void exit_unless_done_soon(std::future<void> done) {
  if (done.wait_for(patience_at_exit) == std::future_status::ready) return;
  report("gave up waiting for work in the background; nothing was being saved");
  std::_Exit(0);
}

}  // namespace

void run_desktop(const SessionOptions& options, const Handover& start, std::optional<Size> size, const Pilot& pilot) {
  auto cuda = std::async(std::launch::async, [&] { return options.mode == Mode::cpu ? CudaStatus{} : probe_cuda(); });
  std::jthread deadline;
  std::promise<void> destroyed;  // Between the two, so that it is broken once the session is gone.
  Desktop desktop(options, start, size);
  Session session(desktop, options, start, [&] { return cuda.get(); });
  desktop.run(session, pilot);
  deadline = std::jthread(exit_unless_done_soon, destroyed.get_future());
}

}  // namespace tt
