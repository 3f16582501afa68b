#pragma once

#include <mutex>

#include "app/common/watchdog.hpp"
#include "app/session/document/restart.hpp"
#include "app/session/evaluation/kernel_files.hpp"
#include "app/session/evaluation/kernel_log.hpp"
#include "app/session/evaluation/status.hpp"

namespace tt {

/// Looks after users' kernels in the window: their builds, what they print, and a restart when one faults or stalls.
class KernelHost {
 public:
  /// Long enough for any kernel that is worth watching live.
  static constexpr std::chrono::seconds patience{5};

  struct Setup {
    std::optional<Mode> asked_mode;
    bool unattended = false;  ///< A fault ends the program, and standard output is left alone.
    std::function<void()> wake;
  };

  /// `watcher` has `KernelFiles::watch_interval`. `before` is what the last process left, or the command line's own.
  KernelHost(Tasks& tasks, FileWatcher& watcher, Document& document, const Handover& before, Setup setup);

  void aim_at(int capability) { files_.capability = capability; }
  void allow(const Path& file);

  /// The watchdog's thread reads the document, so this must be held to change it.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

  /// Gives the document the newest builds, and returns whether there were any. They have not run yet.
  /// `window` costs a trip to the X server, so it is asked only while there are kernels. `to_save`, if given, is the
  /// stack of a save that waits. It gets the builds too, and `state` is then about it.
  bool update(const std::function<Region()>& window, const Panels& panels, bool recording, Stack* to_save);
  const KernelsState& state() const { return files_.state(); }

  /// A fault can take OpenGL's context with it. The window must then leave its end to the watchdog.
  static bool about_to_restart() { return RunningKernel::failure(patience).has_value(); }

  /// From now on, a fault ends the program.
  void close() { closing_ = true; }

  /// Fills in its part of `status`, and returns whether that has changed.
  bool report(Status& status);

 private:
  void on_fault(const KernelFault& fault);

  Document& document_;
  Setup setup_;
  KernelFiles files_;
  std::mutex mutex_;
  Region window_;
  Panels panels_;
  bool recording_ = false;
  std::atomic<bool> closing_ = false;
  const std::optional<Service> service_;
  Path guilty_;
  std::string fault_;
  std::optional<KernelLog> log_;  // These two start with the first build.
  std::optional<Watchdog> watchdog_;
};

}  // namespace tt
