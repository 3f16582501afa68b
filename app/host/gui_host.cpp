#include "app/host/gui_host.hpp"

#include <thread>

#include "app/common/report.hpp"
#include "app/host/termination.hpp"
#include "core/error.hpp"

namespace tt {
namespace {

/// How long loads and other work whose results nobody will see may delay the exit.
constexpr std::chrono::seconds exit_timeout{5};

/// A read from a pipe or a dead network drive cannot be cancelled.
void exit_unless_done_soon(std::future<void> done) {
  if (done.wait_for(exit_timeout) == std::future_status::ready) return;
  report_warning("gave up waiting for work in the background; nothing was being saved");
  std::_Exit(0);
}

/// For when nothing can be drawn any more. The document is left behind, as after a crash.
[[noreturn]] void abandon(Session& session) {
  session.finish_saving();
  session.close(true);
  throw Error("the driver has reset OpenGL, as after a GPU hang. Start again, and the window offers your work back");
}

}  // namespace

void GuiHost::run(Session& session, const Pilot& pilot) {
  const Termination termination([this] { wake(); });
  on_start();
  do {
    std::optional<double> deadline = session.next_deadline();  // An idle window does nothing.
    if (gui().changes_by_itself()) deadline = std::min(deadline.value_or(1), 0.1);
    const bool has_input = wait_for_input(has_queued_input() ? 0 : deadline);
    if (std::exchange(stirred_, false) || has_input || gui().needs_frame()) session.stir();
    frame(session, pilot);
    if (session.context_lost()) abandon(session);
  } while (!closes(session));
  on_end();
  // Ctrl-C is a proper end to a recording. Otherwise, as at a logout, the next window offers the document back.
  if (Termination::requested() && !signal_ended_recording_) {
    session.close(true);
    Termination::carry_out();
  }
  session.close(false);
  if (attended_) remember_layout(session.document());
}

void GuiHost::notify(const std::string& text, Tone tone) {
  Termination::requested() && tone != Tone::news ? report_error(text) : gui().notify(text, tone);
  stirred_ = true;
}

void GuiHost::prompt_for_path(const PathUse& use) {
  gui().prompt_for_path(use);
  stirred_ = true;
}

void GuiHost::frame(Session& session, const Pilot& pilot) {
  const Document& document = session.document();
  const auto execute = [&](const std::vector<Command>& commands) {
    for (const Command& command : commands) session.execute(command);
  };
  session.follow_tasks();
  execute(take_commands(session.status()));
  execute(gui().build(document, session.status(), std::bind_front(&GuiHost::pass_on_input, this)));
  if (pilot) execute(pilot(document, session.status()));
  Viewport viewport = gui().viewport();
  viewport.hidden = hidden();
  session.tick(viewport);
  session.draw(framebuffer());
  Gui::render();
  session.finish_frame();
  present((session.status().recorded ? "Recording: " : "") + document.source().title + " - texeltap");
}

bool GuiHost::closes(Session& session) {
  if (!Termination::requested()) return session.has_quit();
  wait_for_input(0);  // A key that was pressed just before the signal still counts.
  if (session.awaits_result() || has_queued_input()) return false;
  signal_ended_recording_ = session.finish_saving();
  return true;
}

void GuiHost::remember_layout(const Document& document) try {
  change_settings([&](Settings& settings) {
    if (const std::optional<Size> size = size_to_remember()) settings.window = size;
    settings.panels = gui().viewport().panels;
    settings.tool = document.inspection.tool;
  });
} catch (const Error& error) {
  report_warning(error.what());
}

void run_hosted(const SessionOptions& options, const Handover& start, const Pilot& pilot,
                const std::function<std::unique_ptr<GuiHost>()>& make_host) {
  auto cuda = std::async(std::launch::async, [&] { return options.mode == Mode::cpu ? CudaStatus{} : probe_cuda(); });
  std::jthread deadline;
  std::promise<void> destroyed;  // Between the two, so that it is broken once the session is gone.
  const std::unique_ptr<GuiHost> host = make_host();
  Session session(*host, options, start, [&] { return cuda.get(); });
  host->run(session, pilot);
  deadline = std::jthread(exit_unless_done_soon, destroyed.get_future());
}

}  // namespace tt
