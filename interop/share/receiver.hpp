#pragma once

#include <functional>
#include <list>
#include <map>
#include <set>
#include <thread>

#include "interop/share/device.hpp"

namespace tt::share {

/// A picture that has been copied out of its sender's buffer.
struct Arrival {
  Picture picture;
  std::shared_ptr<void> memory;
  bool new_name = false;  ///< Its sender has not used this name before.
};

/// Takes pictures from senders, on a thread. Of a user's receivers, one listens at a time.
class Receiver {
 public:
  /// Both are called on that thread.
  struct Outlets {
    std::function<void(Arrival)> take;
    std::function<void(const std::string&)> complain;
  };

  /// With `on_gpu`, pictures from the calling thread's device stay there.
  Receiver(bool on_gpu, Outlets outlets);
  ~Receiver();

 private:
  struct Mapped {
    std::uint64_t buffer = 0;
    long long capacity = 0;
    DeviceReader::Import memory;
  };
  struct Peer {
    Descriptor socket;
    bool on_gpu = false;
    std::set<std::string> names;
    std::list<Mapped> mapped;  ///< The one used last comes first.
    bool gone = false;

    void tell(const Message& message);
  };

  void serve(const std::stop_token& stop);
  void hear(Peer& peer);
  void take(Peer& peer, const Picture& picture, const Descriptor& buffer);
  std::shared_ptr<void> copy_on_device(Peer& peer, const Picture& picture, const Descriptor& buffer);

  Outlets outlets_;
  std::unique_ptr<DeviceReader> reader_;
  DeviceId device_{};
  Descriptor lock_;
  Descriptor listener_;
  std::list<Peer> peers_;
  Bell bell_;
  std::jthread thread_;
};

}  // namespace tt::share
