// Which user's kernel is running, so that a fault or a stall can be put down to it. This is global, as signals are, and
// as a GPU's fault ends CUDA for the whole process.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>

#include "core/files.hpp"

namespace tt {

struct KernelFault {
  Path file;
  std::string cause;  ///< Such as "read or wrote an illegal address".
};

/// Lives while a kernel runs.
class RunningKernel {
 public:
  explicit RunningKernel(const Path& file);
  RunningKernel(const RunningKernel&) = delete;
  RunningKernel& operator=(const RunningKernel&) = delete;
  ~RunningKernel();

  /// Lives while this thread is in the kernel's code, on the CPU. Its end counts as progress.
  class OnThisThread {
   public:
    explicit OnThisThread(RunningKernel& kernel);
    OnThisThread(const OnThisThread&) = delete;
    OnThisThread& operator=(const OnThisThread&) = delete;
    ~OnThisThread();
  };

  /// For a GPU's fault. It records it, and throws an `Error`.
  [[noreturn]] void fail(const std::string& cause) const;

  /// From now on, a thread that crashes in a kernel's code stops for ever, and `failure` tells of it.
  static void catch_crashes();

  /// A kernel that has faulted, or has made no progress within `patience`. The process cannot go on after either.
  static std::optional<KernelFault> failure(std::optional<std::chrono::seconds> patience);

 private:
  using Clock = std::chrono::steady_clock;
  static void on_signal(int number);

  const Path& file_;
  std::atomic<Clock::time_point> progressed_ = Clock::now();
  std::atomic<int> signal_ = 0;
};

}  // namespace tt
