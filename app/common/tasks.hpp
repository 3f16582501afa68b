#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace tt {

/// Runs work off the UI thread: loading, saving and dialogs. Each task returns a continuation to run on the UI thread.
class Tasks {
 public:
  using Continuation = std::function<void()>;

  /// `wake` is called, on any thread, when there is a continuation to take.
  explicit Tasks(std::function<void()> wake) : wake_(std::move(wake)) {}

  /// Starts `work` on a new thread. If it throws, its continuation rethrows the exception. The destructor asks all work
  /// to stop, and waits for it.
  void start(std::function<Continuation(const std::stop_token&)> work);

  std::vector<Continuation> take_continuations();

 private:
  struct Task {
    Continuation continuation;
    std::jthread thread;
  };
  std::function<void()> wake_;
  std::mutex mutex_;
  std::list<Task> tasks_;
};

}  // namespace tt
