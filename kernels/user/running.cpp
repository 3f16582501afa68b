#include "kernels/user/running.hpp"

#include <unistd.h>

#include <csignal>
#include <cstring>
#include <mutex>
#include <set>
#include <vector>

#include "core/error.hpp"

namespace tt {
namespace {

std::mutex mutex;
std::set<const RunningKernel*> running;
std::optional<KernelFault> gpu_fault;
thread_local RunningKernel* on_this_thread = nullptr;

/// So that the handler can run after a kernel has overflowed its stack.
struct SignalStack {
  SignalStack() {
    const stack_t stack{.ss_sp = memory.data(), .ss_flags = 0, .ss_size = memory.size()};
    sigaltstack(&stack, &before);
  }
  ~SignalStack() { sigaltstack(&before, nullptr); }

  std::vector<char> memory = std::vector<char>(1 << 16);
  stack_t before{};
};

std::string cause_of(int signal) {
  if (signal == SIGSEGV || signal == SIGBUS) return "read or wrote an illegal address";
  return signal == SIGFPE ? "divided an integer by zero" : fmt::format("crashed ({})", strsignal(signal));
}

}  // namespace

RunningKernel::RunningKernel(const Path& file) : file_(file) {
  const std::lock_guard lock(mutex);
  running.insert(this);
}

RunningKernel::~RunningKernel() {
  const std::lock_guard lock(mutex);
  running.erase(this);
}

RunningKernel::OnThisThread::OnThisThread(RunningKernel& kernel) {
  thread_local const SignalStack stack;
  on_this_thread = &kernel;
}

RunningKernel::OnThisThread::~OnThisThread() { std::exchange(on_this_thread, nullptr)->progressed_ = Clock::now(); }

void RunningKernel::fail(const std::string& cause) const {
  const std::lock_guard lock(mutex);
  if (!gpu_fault) gpu_fault = {file_, cause};
  throw Error("{} {}", file_.string(), cause);
}

void RunningKernel::on_signal(int number) {
  if (on_this_thread == nullptr) {
    std::signal(number, SIG_DFL);
    std::raise(number);
    return;
  }
  on_this_thread->signal_ = number;
  for (;;) pause();
}

void RunningKernel::catch_crashes() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) sigaction(number, &action, nullptr);
}

std::optional<KernelFault> RunningKernel::failure(std::optional<std::chrono::seconds> timeout) {
  const std::lock_guard lock(mutex);
  for (const RunningKernel* const kernel : running) {
    if (kernel->signal_ != 0) return KernelFault{kernel->file_, cause_of(kernel->signal_)};
    if (timeout && Clock::now() - kernel->progressed_.load() > *timeout)
      return KernelFault{kernel->file_, fmt::format("ran for more than {} seconds", timeout->count())};
  }
  return gpu_fault;
}

}  // namespace tt
