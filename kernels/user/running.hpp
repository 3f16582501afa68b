// Tracks which user kernel is running, so that a fault or a hang can be attributed to it. The state is global because
// signals are, and because a GPU fault ends CUDA for the whole process.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>

#include "core/platform/files.hpp"

namespace tt {

struct KernelFault {
  Path file;
  std::string cause;  ///< Such as "read or wrote an illegal address".
};

/// A scope guard that marks a user's kernel as running.
class RunningKernel {
 public:
  explicit RunningKernel(const Path& file);
  RunningKernel(const RunningKernel&) = delete;
  RunningKernel& operator=(const RunningKernel&) = delete;
  ~RunningKernel();

  /// A scope guard that marks this CPU thread as being in the kernel's code. Its destruction counts as progress.
  class OnThisThread {
   public:
    explicit OnThisThread(RunningKernel& kernel);
    OnThisThread(const OnThisThread&) = delete;
    OnThisThread& operator=(const OnThisThread&) = delete;
    ~OnThisThread();
  };

  /// Records a GPU fault and throws an `Error`.
  [[noreturn]] void fail(const std::string& cause) const;

  /// Installs signal handlers, so that a thread that crashes in a kernel's code blocks for ever and `failure` reports
  /// it.
  static void catch_crashes();

  /// Reports a kernel that has faulted, or has made no progress within `timeout`. The process cannot recover from
  /// either.
  static std::optional<KernelFault> failure(std::optional<std::chrono::seconds> timeout);

 private:
  using Clock = std::chrono::steady_clock;
  static void on_signal(int number);

  const Path& file_;
  std::atomic<Clock::time_point> progressed_ = Clock::now();
  std::atomic<int> signal_ = 0;
};

}  // namespace tt
