#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "engine/compiler/program.hpp"
#include "kernels/backend.hpp"

namespace tt {

/// Gives a program's generated launches their machine code. A process compiles each source once.
class Linker {
 public:
  enum class Outcome : std::uint8_t { linked, compiling, impossible };

  /// Compiles what is missing, side by side, and waits for it. It is impossible without NVRTC, or if that fails: under
  /// TEXELTAP_REQUIRE_GPU this throws instead, so that no test passes on a fallback.
  static Outcome link(Program& program, const Backend& backend);

  /// The same, but what is missing is compiled on another thread, in place of what earlier calls have left there.
  Outcome link_if_compiled(Program& program, const Backend& backend);

  /// Whether that thread has finished since the last call.
  bool take_news() { return news_.exchange(false); }
  bool has_news() const { return news_; }

  /// It is called on that thread when there is news. Set it before the first program.
  std::function<void()> wake = [] {};

 private:
  void serve(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::vector<std::pair<int, std::string>> wanted_;  ///< Capabilities and sources.
  std::atomic<bool> news_ = false;
  std::jthread thread_;
};

}  // namespace tt
