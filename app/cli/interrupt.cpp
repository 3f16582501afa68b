#include "app/cli/interrupt.hpp"

#include <memory>

namespace tt {

void Interrupt::end_once_unshielded() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return shielded_ == 0; });
  last_words_();
  Termination::carry_out();
}

void Interrupt::shielded(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !Termination::requested(); });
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
