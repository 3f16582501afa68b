#pragma once

#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "interop/share/device.hpp"

namespace tt::share {

/// A picture that has been copied out of its sender's buffer. Its names are the viewer's: where another running program
/// had one first, it ends in the sender's process id.
struct Arrival {
  PictureMessage picture;
  std::shared_ptr<void> memory;
  bool new_name = false;     ///< Its sender has not used this name before.
  std::uint64_t sender = 0;  ///< `Program::id`.
};

/// A sender that is connected.
struct Program {
  struct Setting {
    Control control;
    std::optional<double> chosen;

    double value() const { return chosen ? control.nearest(*chosen) : control.initial; }
    bool operator==(const Setting&) const = default;
  };

  std::uint64_t id = 0;  ///< No other connection has it.
  std::string label;     ///< Its command's name and its process id.
  std::vector<Setting> settings;
  std::uint64_t pause = 0;  ///< As in `Pause`.

  bool operator==(const Program&) const = default;
};

/// Takes pictures from senders, on a thread. Of a user's receivers, one listens at a time.
class Receiver {
 public:
  /// All are called on that thread.
  struct Outlets {
    std::function<void(std::vector<Arrival>)> take;  ///< Those that belong together.
    std::function<void(const std::string&)> warn;
    std::function<void()> programs_changed = [] {};
  };

  /// With `on_gpu`, pictures from the calling thread's device stay there.
  Receiver(bool on_gpu, Outlets outlets);
  ~Receiver();

  // Any thread may call these. The last two do nothing for a program that has ended.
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
    std::map<std::string, std::string> names;  ///< The viewer's for each of its own.
    std::vector<Arrival> uncommitted;
    std::list<Mapped> mapped;  ///< The one used last comes first.
    bool gone = false;

    void tell(const Message& message);
  };

  /// What the user has done, and the program has not been told yet.
  struct Unsent {
    std::map<std::string, double> values;
    std::uint64_t pause = 0;
  };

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
  Descriptor lock_;
  Descriptor listener_;
  std::list<Peer> peers_;
  std::uint64_t connections_ = 0;
  mutable std::mutex mutex_;  ///< For the two below.
  std::map<std::uint64_t, Program> programs_;
  std::map<std::uint64_t, Unsent> unsent_;
  WakeUpEvent wake_up_;
  std::jthread thread_;
};

}  // namespace tt::share
