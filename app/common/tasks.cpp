#include "app/common/tasks.hpp"

namespace tt {

void Tasks::start(std::function<Continuation(const std::stop_token&)> work) {
  Task& task = tasks_.emplace_back();
  task.thread = std::jthread([this, &task, work = std::move(work)](const std::stop_token& stop) {
    Continuation continuation;
    try {
      continuation = work(stop);
    } catch (...) {
      continuation = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    {
      const std::lock_guard lock(mutex_);
      task.continuation = std::move(continuation);
    }
    wake_();
  });
}

std::vector<Tasks::Continuation> Tasks::take_continuations() {
  std::vector<Continuation> continuations;
  const std::lock_guard lock(mutex_);
  tasks_.remove_if([&](Task& task) {
    if (!task.continuation) return false;
    continuations.push_back(std::move(task.continuation));
    return true;
  });
  return continuations;
}

}  // namespace tt
