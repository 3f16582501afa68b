#pragma once

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <functional>
#include <mutex>
#include <thread>

namespace tt {

/// Makes Ctrl-C, SIGTERM and SIGHUP wait for the files that are being written, and then end the program as they would
/// have. A second signal does not wait. Make it before any other thread starts.
class Interrupt {
 public:
  /// `last_words` runs just before the end, on another thread.
  explicit Interrupt(std::function<void()> last_words);
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt();

  /// Runs `work` to its end even if a signal comes. Once one has come, it never starts.
  void shielded(const std::function<void()>& work);

  /// Whether a signal is waiting for shielded work to end.
  bool pending() const { return interrupted_; }

 private:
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
