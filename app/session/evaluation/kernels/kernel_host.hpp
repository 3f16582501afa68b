#pragma once

#include <mutex>

#include "app/common/watchdog.hpp"
#include "app/session/document/restart.hpp"
#include "app/session/evaluation/kernels/kernel_files.hpp"
#include "app/session/evaluation/kernels/kernel_log.hpp"
#include "app/session/evaluation/status.hpp"

namespace tt {

/// Manages user kernels in the window: their builds, their printed output, and the restart after a fault or a hang.
class KernelHost {
 public:
  /// The watchdog's timeout. It is long enough for any kernel that is worth watching live.
  static constexpr std::chrono::seconds timeout{5};

  struct Setup {
    std::optional<Mode> asked_mode;
    bool unattended = false;  ///< If set, a fault ends the program, and standard output is not redirected.
    std::function<void()> wake;
  };

  /// `watcher` must use `KernelFiles::watch_interval`. `before` is the state from the previous process after a restart,
  /// and otherwise from the command line.
  KernelHost(Tasks& tasks, FileWatcher& watcher, Document& document, const Handover& before, Setup setup);

  void aim_at(int capability) { files_.capability = capability; }
  void allow(const Path& file);

  /// Locks the document. The watchdog thread reads it, so this lock must be held to change it.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

  /// Binds the newest builds into the document, and returns whether there were any. They have not run yet. `window`
  /// costs a round trip to the X server, so it is called only while there are kernels. `to_save`, if given, is the
  /// stack of a pending save. It gets the builds too, and `state` then describes that stack.
  bool update(const std::function<Region()>& window, const Panels& panels, bool recording, Stack* to_save);
  const KernelsState& state() const { return files_.state(); }

  /// Whether a kernel has faulted or hung. A fault can destroy the OpenGL context, and the window must then leave it to
  /// the watchdog to end the process.
  static bool about_to_restart() { return RunningKernel::failure(timeout).has_value(); }

  /// After this call, a fault ends the program instead of restarting it.
  void close() { closing_ = true; }

  /// Fills in the kernel-related fields of `status`, and returns whether they changed.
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
  std::optional<KernelLog> log_;  // The log and the watchdog start with the first build.
  std::optional<Watchdog> watchdog_;
};

}  // namespace tt
