#include "app/host/termination.hpp"

#include <semaphore.h>

#include <atomic>

namespace tt {
namespace {

std::atomic<int> caught = 0;
sem_t signalled;  // Posting one is among the few things that a signal handler may do.

}  // namespace

Termination::Termination(std::function<void()> wake) {
  sem_init(&signalled, 0, 0);
  waker_ = std::thread([wake = std::move(wake)] {
    while (sem_wait(&signalled) != 0) continue;
    if (requested()) wake();
  });
  struct sigaction note{};
  note.sa_handler = [](int signal) {
    caught = signal;
    sem_post(&signalled);
  };
  note.sa_flags = SA_RESETHAND | SA_RESTART;
  for (auto& [signal, before] : before_) {
    sigaction(signal, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(signal, &note, nullptr);
  }
}

Termination::~Termination() {
  for (const auto& [signal, before] : before_) sigaction(signal, &before, nullptr);
  sem_post(&signalled);
  waker_.join();
}

bool Termination::requested() { return caught != 0; }

void Termination::carry_out() {
  std::raise(caught);
  std::_Exit(1);
}

}  // namespace tt
