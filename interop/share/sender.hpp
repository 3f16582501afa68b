#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <set>
#include <thread>

#include "interop/share/controls.hpp"
#include "interop/share/rings.hpp"

namespace tt::share {

/// Sends images to the viewer and receives control values on a background thread, so that the caller never blocks on
/// either.
class Sender {
 public:
  /// `viewer` is the executable that is started with the first image if no viewer is running.
  explicit Sender(Path viewer) : viewer_program_(std::move(viewer)) {}
  ~Sender();

  /// Queues an image for the viewer. Throws if the image is invalid. A failure to reach the viewer is only a warning,
  /// and each warning is given once.
  void send(const std::string& name, const Pixels& pixels, std::optional<int> device, StreamHandle stream);

  /// Waits until the viewer has received the latest images, or until the deadline. It does not wait if no viewer is
  /// available.
  void flush(std::chrono::steady_clock::time_point until);

  /// Returns the control's value in the window, or otherwise its default. It does not start a viewer.
  double value_of(const Control& control);

  /// Blocks until the user continues, there is no viewer, or `interrupted` returns true. `interrupted` is polled a few
  /// times a second.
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
  Rings rings_;  ///< Only the background thread removes a ring, or accesses a slot that is in flight.
  std::vector<std::unique_ptr<DeviceBuffer>> outgrown_;
  Descriptor socket_;
  std::optional<DeviceId> viewer_device_;  ///< Set once the viewer has sent `Hello`.
  Descriptor starting_lock_;
  pid_t started_ = 0;
  bool expecting_viewer_ = false;
  bool looked_for_viewer_ = false;
  bool uncommitted_ = false;
  int flushing_ = 0;
  std::uint64_t pauses_ = 0;      ///< The latest pause number, which all paused threads share.
  std::uint64_t continued_ = 0;   ///< The last pause number that the viewer has answered.
  std::uint64_t told_pause_ = 0;  ///< The last pause number sent to the viewer.
  int paused_threads_ = 0;
  std::set<std::string> warned_;
  WakeUpEvent wake_up_;
  std::jthread thread_;
};

}  // namespace tt::share
