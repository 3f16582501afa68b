#include "app/cli/interrupt.hpp"

#include <memory>

namespace tt {

// SIGRTMIN only ends the watcher.
Interrupt::Interrupt(std::function<void()> last_words) : last_words_(std::move(last_words)) {
  sigemptyset(&signals_);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGRTMIN}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (signal == SIGRTMIN || action.sa_handler != SIG_IGN) sigaddset(&signals_, signal);  // As under nohup.
  }
  pthread_sigmask(SIG_BLOCK, &signals_, &mask_before_);
  watcher_ = std::thread([this] { watch(); });
}

Interrupt::~Interrupt() {
  pthread_kill(watcher_.native_handle(), SIGRTMIN);
  watcher_.join();
  pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr);
}

void Interrupt::watch() {
  int signal = 0;
  sigwait(&signals_, &signal);
  if (signal == SIGRTMIN) return;
  sigdelset(&signals_, SIGRTMIN);
  pthread_sigmask(SIG_UNBLOCK, &signals_, nullptr);
  std::unique_lock lock(mutex_);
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
