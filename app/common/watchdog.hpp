#pragma once

#include <functional>
#include <thread>

#include "kernels/user/running.hpp"

namespace tt {

/// Watches over users' kernels from a thread of its own, as the one that started a kernel may never come back.
class Watchdog {
 public:
  /// `act` is called on that thread, and must end or replace the process. With no `patience`, a kernel may take any
  /// time.
  Watchdog(std::optional<std::chrono::seconds> patience, std::function<void(const KernelFault&)> act);

  /// An `act` that reports the fault and exits with 1.
  [[noreturn]] static void give_up(const KernelFault& fault);

 private:
  std::jthread thread_;
};

}  // namespace tt
