#pragma once

#include <array>
#include <csignal>
#include <functional>
#include <thread>

namespace tt {

/// While this object exists, the first Ctrl-C, SIGTERM or SIGHUP is only recorded, so that the program can finish
/// writing its files. A second signal of the same kind ends it at once. There can be only one such object at a time.
class Termination {
 public:
  /// `wake` is called on another thread when a signal has come.
  explicit Termination(std::function<void()> wake);
  Termination(const Termination&) = delete;
  Termination& operator=(const Termination&) = delete;
  ~Termination();

  static bool requested();

  /// Ends the program as the signal would have.
  [[noreturn]] static void carry_out();

 private:
  std::array<std::pair<int, struct sigaction>, 3> before_{{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}}};
  std::thread waker_;
};

}  // namespace tt
