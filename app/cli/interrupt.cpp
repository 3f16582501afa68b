#include "app/cli/interrupt.hpp"

#include <memory>

namespace tt {
namespace {

std::atomic<pthread_t> watcher_thread;

/// A thread that started earlier, such as one of CUDA's, does not block the signals.
void forward_to_watcher(int signal) { pthread_kill(watcher_thread, signal); }

}  // namespace

// SIGRTMIN only ends the watcher.
Interrupt::Interrupt(std::function<void()> last_words) : last_words_(std::move(last_words)) {
  sigemptyset(&signals_);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGRTMIN}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (signal == SIGRTMIN || action.sa_handler != SIG_IGN) sigaddset(&signals_, signal);  // As under nohup.
  }
  pthread_sigmask(SIG_BLOCK, &signals_, &mask_before_);
  const std::lock_guard lock(mutex_);  // The watcher must not restore the default before the handler is set.
  watcher_ = std::thread([this] { watch(); });
  watcher_thread = watcher_.native_handle();
  set_handler(forward_to_watcher);
}

Interrupt::~Interrupt() {
  set_handler(SIG_DFL);
  pthread_kill(watcher_.native_handle(), SIGRTMIN);
  watcher_.join();
  pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr);
}

void Interrupt::set_handler(void (*handler)(int)) const {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (sigismember(&signals_, signal) == 1) std::signal(signal, handler);
  }
}

void Interrupt::watch() {
  int signal = 0;
  sigwait(&signals_, &signal);
  if (signal == SIGRTMIN) return;
  std::unique_lock lock(mutex_);
  set_handler(SIG_DFL);
  sigset_t endings = signals_;
  sigdelset(&endings, SIGRTMIN);
  pthread_sigmask(SIG_UNBLOCK, &endings, nullptr);
  interrupted_ = true;
  changed_.wait(lock, [&] { return shielded_ == 0; });
  last_words_();
  std::raise(signal);
}

void Interrupt::shielded(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !interrupted_; });
  ++shielded_;
  lock.unlock();
  const auto leave = [](Interrupt* self) {
    const std::lock_guard held(self->mutex_);
    --self->shielded_;
    self->changed_.notify_all();
  };
  const std::unique_ptr<Interrupt, decltype(leave)> shield(this);
  work();
}

}  // namespace tt
