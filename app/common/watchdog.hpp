#pragma once

#include <functional>
#include <thread>

#include "kernels/user/running.hpp"

namespace tt {

/// Detects faults and hangs in user kernels. It has its own thread, because the thread that launched a kernel may never
/// return.
class Watchdog {
 public:
  /// `act` is called on the watchdog's thread, and must end or replace the process. Without a `timeout`, a kernel
  /// may run for any length of time.
  Watchdog(std::optional<std::chrono::seconds> timeout, std::function<void(const KernelFault&)> act);

  /// An `act` callback that reports the fault and exits with status 1.
  [[noreturn]] static void give_up(const KernelFault& fault);

 private:
  std::jthread thread_;
};

}  // namespace tt
