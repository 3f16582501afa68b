#pragma once

#include <functional>
#include <future>

#include "app/session/session.hpp"
#include "app/ui/gui.hpp"

namespace tt {

/// A scripted replacement for the user. On each frame it sees the same state as the panels and returns commands as they
/// do.
using Pilot = std::function<std::vector<Command>(const Document&, const Status&)>;

/// A host that shows the panels. It owns the frame loop, and leaves input and presentation to the desktop or the
/// server.
class GuiHost : public Host {
 public:
  /// Returns once the user has quit, and all that was being saved is on disk.
  void run(Session& session, const Pilot& pilot);

  void notify(const std::string& text, Tone tone) final;
  void prompt_for_path(const PathUse& use) final;
  void annotate(const Annotations& annotations) final { gui().annotate(annotations); }
  std::function<void()> copy_of_ui() final { return Gui::copy_of_frame(); }

 protected:
  explicit GuiHost(const SessionOptions& options) : attended_(!options.unattended()) {}

  virtual Gui& gui() = 0;

  /// `on_start` is called once the session accepts pictures from other programs, and `on_end` after the last frame.
  virtual void on_start() {}
  virtual void on_end() {}

  /// Waits for input or `wake`, for at most that many seconds. Returns whether the user has done anything.
  virtual bool wait_for_input(std::optional<double> /*seconds*/) = 0;
  virtual bool has_queued_input() const { return false; }

  /// Returns the commands that the user has given outside the panels, for example by dropping files.
  virtual std::vector<Command> take_commands(const Status& /*status*/) { return {}; }

  /// Gives Dear ImGui the display's size and this frame's input.
  virtual void pass_on_input(ui::Context& context) = 0;

  virtual bool hidden() const { return false; }
  virtual GLuint framebuffer() { return 0; }
  virtual void present(const std::string& title) = 0;

  /// Returns the size that the next window should have, or nothing if this host does not determine it.
  virtual std::optional<Size> size_to_remember() const { return std::nullopt; }

 private:
  void frame(Session& session, const Pilot& pilot);
  bool closes(Session& session);
  void remember_layout(const Document& document);

  bool attended_;
  bool stirred_ = false;  ///< Whether the session has sent the UI a notification or a prompt.
  bool signal_ended_recording_ = false;
};

/// Runs a session in the host that `make_host` returns. The host is created while CUDA initialises.
void run_hosted(const SessionOptions& options, const Handover& start, const Pilot& pilot,
                const std::function<std::unique_ptr<GuiHost>()>& make_host);

}  // namespace tt
