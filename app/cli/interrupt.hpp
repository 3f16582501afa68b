#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "app/host/termination.hpp"

namespace tt {

/// Defers a `Termination`'s signal until the files being written are complete, and then lets it end the program.
class Interrupt {
 public:
  /// `last_words` is called on another thread just before the program ends.
  explicit Interrupt(std::function<void()> last_words) : last_words_(std::move(last_words)) {}

  /// Runs `work` to completion even if a signal arrives. If a signal has already arrived, `work` never starts.
  void shielded(const std::function<void()>& work);

 private:
  [[noreturn]] void end_once_unshielded();

  std::function<void()> last_words_;
  std::mutex mutex_;
  std::condition_variable changed_;
  int shielded_ = 0;
  Termination termination_{[this] { end_once_unshielded(); }};  ///< It is last, as its thread uses the others.
};

}  // namespace tt
