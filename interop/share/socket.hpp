// The socket between senders and the viewer. No call here waits.
#pragma once

#include <sys/types.h>

#include <optional>
#include <utility>

#include "core/files.hpp"
#include "interop/share/message.hpp"

namespace tt::share {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

/// Wakes a thread that polls it.
class WakeUpEvent {
 public:
  WakeUpEvent();
  void ring() const;
  void silence() const;
  int get() const { return event_.get(); }

 private:
  Descriptor event_;
};

/// Makes it if need be. Throws an `Error` unless it is this user's, and closed to all others.
Path meeting_folder();

/// Empty if another process holds that file's lock.
Descriptor try_lock(const Path& file);

// Each is empty if there is nobody, or it is another user.
Descriptor connect_to_viewer(const Path& folder);
Descriptor accept_sender(const Descriptor& listener);

/// The process at the other end.
pid_t process_of(const Descriptor& socket);

/// For the holder of the viewer's lock.
Descriptor listen_in(const Path& folder);

/// Thrown where the other end has gone.
struct HungUp {};

/// False if the other end has no room for it now.
bool try_send(const Descriptor& socket, const Message& message, int attached = -1);

struct Delivery {
  Message message;
  Descriptor attached;
};

/// Throws an `Error` for a bad message.
std::optional<Delivery> try_receive(const Descriptor& socket);

}  // namespace tt::share
