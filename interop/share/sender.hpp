#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <set>
#include <thread>

#include "interop/share/controls.hpp"
#include "interop/share/rings.hpp"

namespace tt::share {

/// Passes pictures to the viewer and takes its controls' values, on a thread, so that its caller never waits for that.
class Sender {
 public:
  /// It starts `viewer` with the first picture, if none runs.
  explicit Sender(Path viewer) : viewer_program_(std::move(viewer)) {}
  ~Sender();

  /// Throws if the picture is at fault. A failure to reach the viewer is a warning, and each is given once.
  void send(const std::string& name, const Pixels& pixels, std::optional<int> device, StreamHandle stream);

  /// Waits until the viewer has the last pictures, unless there is none to be had.
  void flush(std::chrono::steady_clock::time_point until);

  /// The control's value in the window, or else its default. It starts no viewer.
  double value_of(const Control& control);

  /// Waits until the user continues, there is no viewer, or `interrupted`, which is asked a few times a second, says
  /// so.
  void pause(const std::function<bool()>& interrupted);

 private:
  void connect();
  void look_for_viewer(const std::string& name);
  void serve(const std::stop_token& stop);
  void reconnect();
  void hear();
  bool speak(std::unique_lock<std::mutex>& lock);
  bool lend(const Key& key, Ring& ring, std::unique_lock<std::mutex>& lock);
  void forget_oldest(std::unique_lock<std::mutex>& lock);
  void hang_up();
  void warn(const std::string& text);

  Path viewer_program_;
  Path folder_;
  Controls controls_;
  std::mutex mutex_;
  std::condition_variable progressed_;
  Rings rings_;  ///< Only the thread removes one, or touches a slot that is in flight.
  std::vector<std::unique_ptr<DeviceBuffer>> outgrown_;
  Descriptor socket_;
  std::optional<DeviceId> viewer_device_;  ///< Once it has said hello.
  Descriptor starting_lock_;
  pid_t started_ = 0;
  bool expecting_viewer_ = false;
  bool looked_for_viewer_ = false;
  bool uncommitted_ = false;
  int flushing_ = 0;
  std::uint64_t pauses_ = 0;      ///< All threads that wait share the newest number.
  std::uint64_t continued_ = 0;   ///< The last number that the viewer has answered.
  std::uint64_t told_pause_ = 0;  ///< What the viewer was last told.
  int paused_threads_ = 0;
  std::set<std::string> warned_;
  WakeUpEvent wake_up_;
  std::jthread thread_;
};

}  // namespace tt::share
