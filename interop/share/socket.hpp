// The Unix domain socket between senders and the viewer. All calls here are non-blocking.
#pragma once

#include <sys/types.h>

#include <optional>
#include <utility>

#include "core/platform/files.hpp"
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

/// An event that wakes a thread which polls its file descriptor.
class WakeUpEvent {
 public:
  WakeUpEvent();
  void ring() const;
  void silence() const;
  int get() const { return event_.get(); }

 private:
  Descriptor event_;
};

/// Returns the folder of the viewer's socket, and creates it if necessary. Throws an `Error` unless this user owns it
/// and nobody else has access.
Path meeting_folder();

/// Tries to lock `file`. Returns an empty descriptor if another process holds the lock.
Descriptor try_lock(const Path& file);

// Each of these returns an empty descriptor if there is no peer, or if the peer belongs to another user.
Descriptor connect_to_viewer(const Path& folder);
Descriptor accept_sender(const Descriptor& listener);

/// Returns the peer's process id.
pid_t process_of(const Descriptor& socket);

/// Creates the listening socket in `folder`. The caller must hold the viewer's lock.
Descriptor listen_in(const Path& folder);

/// Thrown when the peer has disconnected.
struct HungUp {};

/// Sends a message, with the file descriptor `attached` if there is one. Returns false if the socket's buffer is full.
bool try_send(const Descriptor& socket, const Message& message, int attached = -1);

struct Delivery {
  Message message;
  Descriptor attached;
};

/// Returns the next message, or nothing if none is waiting. Throws an `Error` for an invalid message.
std::optional<Delivery> try_receive(const Descriptor& socket);

}  // namespace tt::share
