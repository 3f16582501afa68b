#pragma once

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <functional>
#include <mutex>
#include <thread>

namespace tt {

/// Defers Ctrl-C, SIGTERM and SIGHUP until the files being written are complete, and then lets the signal end the
/// program. A second signal is not deferred. There can be only one at a time.
class Interrupt {
 public:
  /// `last_words` is called on another thread just before the program ends.
  explicit Interrupt(std::function<void()> last_words);
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt();

  /// Runs `work` to completion even if a signal arrives. If a signal has already arrived, `work` never starts.
  void shielded(const std::function<void()>& work);

  /// Whether a signal is waiting for shielded work to end.
  bool pending() const { return interrupted_; }

 private:
  void set_handler(void (*handler)(int)) const;
  void watch();

  std::function<void()> last_words_;
  sigset_t signals_{};
  sigset_t mask_before_{};
  std::mutex mutex_;
  std::condition_variable changed_;
  int shielded_ = 0;
  std::atomic<bool> interrupted_ = false;
  std::thread watcher_;
};

}  // namespace tt
