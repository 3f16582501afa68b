#include "app/common/watchdog.hpp"

#include <condition_variable>
#include <csignal>

#include "app/common/report.hpp"

namespace tt {

Watchdog::Watchdog(std::optional<std::chrono::seconds> timeout, std::function<void(const KernelFault&)> act) {
  RunningKernel::catch_crashes();
  thread_ = std::jthread([timeout, act = std::move(act)](const std::stop_token& stop) {
    sigset_t endings{};  // They are for the threads that know what is being written.
    sigemptyset(&endings);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&endings, number);
    pthread_sigmask(SIG_BLOCK, &endings, nullptr);

    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    while (!never.wait_for(lock, stop, std::chrono::milliseconds(50), [&] { return stop.stop_requested(); })) {
      if (const auto fault = RunningKernel::failure(timeout)) act(*fault);
    }
  });
}

void Watchdog::give_up(const KernelFault& fault) {
  report_error(fmt::format("{} {}", fault.file.string(), fault.cause));
  std::_Exit(1);
}

}  // namespace tt
