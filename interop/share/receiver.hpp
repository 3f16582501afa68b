#pragma once

#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "interop/share/device.hpp"

namespace tt::share {

/// An image that has been copied out of its sender's buffer. It has the viewer's names: if another running program
/// already uses a name, the sender's process id is appended.
struct Arrival {
  PictureMessage picture;
  std::shared_ptr<void> memory;
  bool new_name = false;     ///< Its sender has not used this name before.
  std::uint64_t sender = 0;  ///< The sender's `Program::id`.
};

/// A connected sender.
struct Program {
  struct Setting {
    Control control;
    std::optional<double> chosen;

    double value() const { return chosen ? control.nearest(*chosen) : control.initial; }
    bool operator==(const Setting&) const = default;
  };

  std::uint64_t id = 0;  ///< Unique to this connection.
  std::string label;     ///< The program's command name and process id.
  std::vector<Setting> settings;
  std::uint64_t pause = 0;  ///< The `Pause::number` that the program waits on, or 0 if it is not paused.

  bool operator==(const Program&) const = default;
};

/// Receives images from senders on a background thread. Only one receiver per user listens at a time.
class Receiver {
 public:
  /// Callbacks, which are called on the receiver's thread. The constructor may call `warn` too.
  struct Outlets {
    std::function<void(std::vector<Arrival>)> take;  ///< Receives a group of images to show together.
    std::function<void(const std::string&)> warn;
    std::function<void()> programs_changed = [] {};
  };

  /// With `on_gpu`, images sent from the calling thread's device stay in device memory. Unless another viewer is
  /// receiving, senders can connect as soon as this returns.
  Receiver(bool on_gpu, Outlets outlets);
  ~Receiver();

  // These three are thread-safe. `set_control` and `let_continue` do nothing for a program that has exited.
  std::vector<Program> programs() const;
  void set_control(std::uint64_t program, const SetControl& set);
  void let_continue(std::uint64_t program);

 private:
  struct Mapped {
    std::uint64_t buffer = 0;
    long long capacity = 0;
    DeviceReader::Import memory;
  };
  struct Peer {
    Descriptor socket;
    bool on_gpu = false;
    std::uint64_t id = 0;
    std::set<Key> keys;
    std::map<std::string, std::string> names;  ///< Maps each of the sender's names to the viewer's.
    std::vector<Arrival> uncommitted;
    std::list<Mapped> mapped;  ///< The most recently used is first.
    bool gone = false;

    void tell(const Message& message);
  };

  /// The user's changes that have not yet been sent to the program.
  struct Unsent {
    std::map<std::string, double> values;
    std::uint64_t pause = 0;
  };

  void try_to_listen();
  void give_up(const std::exception& error) const;
  void serve(const std::stop_token& stop);
  void admit(Descriptor socket);
  void hear(Peer& peer);
  void note(Peer& peer, const Message& message);
  void take(Peer& peer, PictureMessage picture, const Descriptor& buffer);
  void commit(Peer& peer) const;
  bool answer(Peer& peer);
  void dismiss(Peer& peer);
  const std::string& name_for(Peer& peer, const std::string& own);
  std::shared_ptr<void> copy_on_device(Peer& peer, const PictureMessage& picture, const Descriptor& buffer);

  Outlets outlets_;
  std::unique_ptr<DeviceReader> reader_;
  DeviceId device_{};
  Path folder_;
  Descriptor lock_;
  Descriptor listener_;
  std::list<Peer> peers_;
  std::uint64_t connections_ = 0;
  mutable std::mutex mutex_;  ///< Guards `programs_` and `unsent_`.
  std::map<std::uint64_t, Program> programs_;
  std::map<std::uint64_t, Unsent> unsent_;
  WakeUpEvent wake_up_;
  std::jthread thread_;
};

}  // namespace tt::share
