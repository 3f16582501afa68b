#include "app/common/tasks.hpp"

namespace tt {

void Tasks::start(std::function<Sequel(const std::stop_token&)> work) {
  Task& task = tasks_.emplace_back();
  task.thread = std::jthread([this, &task, work = std::move(work)](const std::stop_token& stop) {
    Sequel sequel;
    try {
      sequel = work(stop);
    } catch (...) {
      sequel = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    {
      const std::lock_guard lock(mutex_);
      task.sequel = std::move(sequel);
    }
    wake_();
  });
}

std::vector<Tasks::Sequel> Tasks::take_sequels() {
  std::vector<Sequel> sequels;
  const std::lock_guard lock(mutex_);
  tasks_.remove_if([&](Task& task) {
    if (!task.sequel) return false;
    sequels.push_back(std::move(task.sequel));
    return true;
  });
  return sequels;
}

}  // namespace tt
