#pragma once

#include "app/session/evaluation/kernels/kernel_host.hpp"
#include "app/session/evaluation/nan_search.hpp"
#include "app/session/evaluation/status.hpp"
#include "app/session/host.hpp"
#include "app/session/output/file_requests.hpp"
#include "app/session/output/recording.hpp"
#include "app/session/output/recovery.hpp"
#include "app/session/output/shots.hpp"

namespace tt {

struct SessionOptions {
  std::optional<Mode> mode;
  CaptureConsent capture_consent;
  std::vector<SourceName> given;  ///< The sources as the user named them. They are added to the recent files.
  std::optional<int> frames;
  Path screenshot;

  /// Whether the session exits by itself. Nobody is there to read an error in that case, so errors are thrown.
  bool unattended() const { return frames || !screenshot.empty(); }
};

/// The document and all state derived from it, independent of any window system or UI toolkit. One thread owns both the
/// session and the GL context.
///
/// Each frame calls `execute` for each command, then `tick` and `draw`. The host then draws its UI and calls
/// `finish_frame`.
class Session {
 public:
  /// `cuda` blocks until CUDA has initialised. It is called only after all other start-up work has been started.
  Session(Host& host, SessionOptions options, const Handover& start, const std::function<CudaStatus()>& cuda);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  const Document& document() const { return document_; }
  const Status& status() const { return status_; }

  /// Executes a command. A command that fails is reported to the host and changes nothing.
  void execute(const Command& command);

  /// Acts on finished loads, saves and dialogs. `tick` does so too.
  void follow_tasks();

  /// Advances the sources, submits one request to the engine, collects its results and updates the status. It never
  /// blocks.
  void tick(const Viewport& viewport);

  /// Draws the panes and their annotations into `framebuffer`, and leaves that bound.
  void draw(GLuint framebuffer = 0);

  /// Ends the frame. It takes screenshots, so it must be called before the buffer swap.
  void finish_frame();

  /// Returns the seconds until the next frame is due, or nothing if only input or `Host::wake` can make one necessary.
  std::optional<double> next_deadline();

  /// Requests a few more frames, which the UI needs to settle after input.
  void stir() { frames_left_ = frames_to_settle; }

  /// Whether Quit has been requested and all saves have finished. A failed save cancels the quit.
  bool has_quit();

  /// Whether a save that has its file name is still waiting for its result. It is used for an exit that cannot be
  /// cancelled.
  bool awaits_result() const { return shots_.awaited(); }

  /// Stops a recording, and waits for all files that are being written. Returns whether there was a recording.
  bool finish_saving();

  /// Ends the session, and must be the last call. With `keep_document`, the next session offers to restore the
  /// document.
  void close(bool keep_document);

  /// Whether the driver has reset the OpenGL context, so that nothing can be drawn any more.
  bool context_lost() const { return context_lost_ && !KernelHost::about_to_restart(); }

  /// Returns how many times the panes' GL images have been mapped into CUDA.
  std::uint64_t maps() const { return workspace_->maps(); }

 private:
  /// Dear ImGui needs this many frames to settle after an event.
  static constexpr int frames_to_settle = 3;

  // session.cpp
  bool unattended() const { return options_.unattended(); }
  bool playing() const { return document_.playing && !resting_; }
  bool animating() const;
  bool settled() const { return workspace_->settled(unattended()); }
  bool attempt(const std::function<void()>& action);
  void greet(bool restarted);
  void advance_sources(double now, bool held);
  void follow_inbox(bool ready);
  void record(double now);
  bool a_shot_needs_this_frame();
  void make_request();
  void count_frame();
  WindowLook look() const;
  Saver::Job begin_shot(Shot shot);
  Saver::Job begin_export();
  std::function<void(const std::string&)> teller(Tone tone);

  // session_status.cpp
  void follow_programs();
  void update_status(double now, bool animated);
  void update_thumbnails(double now);
  template <class Value>
  void publish(Value& shown, const std::type_identity_t<Value>& value);

  // session_commands.cpp
  void carry_out(const Edit& edit);
  void carry_out(const request::Screenshot& screenshot);
  void carry_out(const request::CancelSaves& cancel);
  void carry_out(const request::Seek& seek);
  void carry_out(const request::StepFrame& step);
  void carry_out(const request::SeekReceived& seek);
  void carry_out(const request::SetControl& set);
  void carry_out(const request::Continue& go_on);
  void carry_out(const request::Record& record);
  void carry_out(const request::ListCaptures& list);
  void carry_out(const request::ListFolder& list);
  void carry_out(const request::FindNan& find);
  void carry_out(const request::PinSnapshot& pin);
  void carry_out(const request::RunSweep& run);
  void carry_out(const request::ScoreSources& score);
  void carry_out(const request::TimeUnguarded& time);
  void start_sweep(const request::RunSweep& run);
  void carry_out(const request::TakePoint& take);
  void carry_out(const request::Recover& recover);
  void carry_out(const request::AllowKernels& allow);
  void carry_out(const request::AllowCapture& allow);
  void carry_out(const request::ClearLog& clear);
  void carry_out(const request::Quit& quit);
  void carry_out(const auto& file_request) { files_(file_request); }

  Host& host_;
  const SessionOptions options_;
  const std::function<void()> wake_ = [this] { host_.wake(); };
  Document document_;
  Status status_;
  Viewport viewport_;
  GLuint framebuffer_ = 0;  ///< The framebuffer that was drawn into last.
  Canvas canvas_;

  FileWatcher watcher_{wake_};  // Declared before the tasks, which use it.
  FileWatcher kernel_watcher_{wake_, KernelFiles::watch_interval};
  Tasks tasks_{wake_};
  KernelHost kernels_;  // Declared before everything that runs kernels, so that its watchdog outlives them.
  Sources sources_{tasks_, watcher_, wake_, options_.capture_consent};
  std::unique_ptr<Workspace> workspace_;
  std::unique_ptr<Thumbnails> thumbnails_;
  NanSearch nan_search_{document_, {std::bind_front(&Session::execute, this), teller(Tone::news)}};
  Sweeper sweeper_{wake_};
  Scorer scorer_{wake_};
  DumpSurvey survey_{tasks_};

  const SaveOutlets save_outlets_{teller(Tone::news), std::bind_front(&Host::offer, &host_)};
  Recording recording_{tasks_, save_outlets_};
  Saver saver_{tasks_, save_outlets_};
  Shots shots_{saver_, canvas_, std::bind_front(&Host::annotate, &host_)};
  Recovery recovery_{tasks_, teller(Tone::error)};
  FileRequests files_;

  Path listed_folder_;  ///< The folder whose listing was requested last.
  double scene_time_ = 0;
  bool quitting_ = false;
  bool gives_up_saves_ = false;  ///< Set when Quit is requested a second time, which abandons the waiting saves.
  bool context_lost_ = false;
  /// Playback is suspended while the window is hidden, unless it is being recorded or searched for NaN.
  bool resting_ = false;
  bool ui_is_final_ = false;  ///< Whether this frame's UI was built from the status of a settled frame.
  bool slept_ = true;
  int frames_left_ = frames_to_settle;
  int frames_counted_ = 0;
  std::uint64_t results_seen_ = 0;
  std::uint64_t recorded_revision_ = 0;
  std::optional<double> last_frame_;
  std::optional<double> last_picture_;  ///< Empty unless pictures have kept coming since then.
  double last_settled_ = 0;
};

}  // namespace tt
