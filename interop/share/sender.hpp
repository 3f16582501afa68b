#pragma once

#include <sys/types.h>

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "interop/share/slot.hpp"

namespace tt::share {

/// Passes pictures to the viewer, and never makes its caller wait for that.
///
/// Each name has a ring of two slots. The caller writes over the open one, so the newest picture wins. A thread claims
/// that one when the viewer is done with the other, waits for its copy, and lends it.
class Sender {
 public:
  /// It starts `viewer` with the first picture, if none runs.
  explicit Sender(Path viewer) : viewer_program_(std::move(viewer)) {}
  ~Sender();

  /// Throws if the picture is at fault. Trouble with the viewer is a warning, given once.
  void send(const std::string& name, const Pixels& pixels, std::optional<int> device, StreamHandle stream);

  /// Waits until the viewer has the last pictures, unless there is none to be had.
  void flush(std::chrono::steady_clock::time_point until);

 private:
  struct Ring {
    enum class State : std::uint8_t { empty, due, lent, delivered };  ///< Of the claimed slot.
    Slot open;
    Slot claimed;
    bool fresh = false;  ///< The open slot has a picture that was never claimed.
    State state = State::empty;
    std::uint64_t last_use = 0;

    bool waits() const { return fresh || state == State::due || state == State::lent; }
  };

  void look_for_viewer(const std::string& name);
  void start_viewer(const std::string& name);
  void serve(const std::stop_token& stop);
  void reconnect();
  void hear();
  bool lend(const std::string& name, Ring& ring, std::unique_lock<std::mutex>& lock);
  void forget_oldest(std::unique_lock<std::mutex>& lock);
  void hang_up();
  void warn(const std::string& text);

  Path viewer_program_;
  Path folder_;
  std::mutex mutex_;
  std::condition_variable progressed_;
  std::map<std::string, Ring> rings_;  ///< Only the thread removes one, or touches a claimed slot.
  std::vector<std::unique_ptr<DeviceBuffer>> outgrown_;
  std::uint64_t uses_ = 0;
  Descriptor socket_;
  std::optional<DeviceId> viewer_device_;  ///< Once it has said hello.
  Descriptor starting_lock_;
  pid_t started_ = 0;
  bool expecting_viewer_ = false;
  bool tried_starting_ = false;
  bool warned_ = false;
  Bell bell_;
  std::jthread thread_;
};

}  // namespace tt::share
