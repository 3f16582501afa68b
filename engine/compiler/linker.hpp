#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "engine/compiler/program.hpp"
#include "kernels/backend.hpp"

namespace tt {

/// Compiles and loads the generated kernels that a program launches. A process compiles each source only once.
class Linker {
 public:
  enum class Outcome : std::uint8_t { linked, compiling, impossible };

  /// Compiles the missing kernels in parallel, and waits for them. Returns `impossible` if NVRTC is absent or
  /// compilation fails. With TEXELTAP_REQUIRE_GPU set it throws instead, so that no test passes on a fallback.
  static Outcome link(Program& program, const Backend& backend);

  /// Links the program if all its kernels are compiled. Otherwise it queues the missing ones for a background thread,
  /// replacing any that earlier calls queued, and returns `compiling`.
  Outcome link_if_compiled(Program& program, const Backend& backend);

  /// Returns whether the background thread has finished its queue since the last call.
  bool take_news() { return news_.exchange(false); }
  bool has_news() const { return news_; }

  /// Called on the background thread when it has finished its queue. Set it before linking the first program.
  std::function<void()> wake = [] {};

 private:
  void serve(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::vector<std::pair<int, std::string>> wanted_;  ///< The queue of compute capabilities and sources to compile.
  std::atomic<bool> news_ = false;
  std::jthread thread_;
};

}  // namespace tt
