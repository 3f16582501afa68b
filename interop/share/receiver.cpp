#include "interop/share/receiver.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "core/error.hpp"

namespace tt::share {
namespace {

/// Taking pictures faster than a screen shows them would only take the GPU from their sender.
constexpr std::chrono::milliseconds between_rounds{6};
constexpr int milliseconds_to_take_over = 500;
constexpr int most_messages_a_round = 64;
constexpr std::size_t most_mapped = 32;

/// The buffer is read, not mapped, so nothing that its sender does to it can raise a signal here.
std::shared_ptr<void> copy_on_host(const Picture& picture, const Descriptor& buffer) {
  struct stat status{};
  if (fstat(buffer.get(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size < picture.bytes)
    throw Error("the buffer of '{}' does not hold its {} bytes", picture.name, picture.bytes);
  const std::shared_ptr<char[]> memory(new char[picture.bytes]);
  for (long long done = 0; done < picture.bytes;) {
    const ssize_t size = pread(buffer.get(), memory.get() + done, picture.bytes - done, done);
    if (size <= 0) throw Error("the buffer of '{}' cannot be read", picture.name);
    done += size;
  }
  return memory;
}

}  // namespace

Receiver::Receiver(bool on_gpu, Outlets outlets)
    : outlets_(std::move(outlets)),
      reader_(on_gpu ? DeviceReader::make() : nullptr),
      device_(on_gpu ? id_of_device(current_device()) : DeviceId{}),
      thread_([this](const std::stop_token& stop) { serve(stop); }) {}

Receiver::~Receiver() {
  thread_.request_stop();
  bell_.ring();
}

void Receiver::serve(const std::stop_token& stop) try {
  const Path folder = meeting_folder();
  while (!stop.stop_requested()) {
    if (!lock_) lock_ = try_lock(folder / "viewer.lock");
    if (lock_ && !listener_) listener_ = listen_in(folder);
    std::vector waited{pollfd{bell_.get(), POLLIN}, pollfd{listener_.get(), POLLIN}};
    for (const Peer& peer : peers_) waited.push_back({peer.socket.get(), POLLIN});
    if (poll(waited.data(), waited.size(), lock_ ? -1 : milliseconds_to_take_over) <= 0 || !listener_) continue;
    while (Descriptor socket = accept_sender(listener_))
      peers_.emplace_back(Peer{std::move(socket), reader_ != nullptr}).tell(Hello{device_});
    for (Peer& peer : peers_) hear(peer);
    peers_.remove_if([](const Peer& peer) { return peer.gone; });
    std::this_thread::sleep_for(between_rounds);
  }
} catch (const std::exception& error) {
  outlets_.complain(fmt::format("No program can show pictures here: {}", message_of(error)));
}

// All are read before any is released, or a fast sender would never let go. Those of one that has died still count.
void Receiver::hear(Peer& peer) try {
  std::vector<Delivery> deliveries;
  try {
    for (std::optional<Delivery> one;
         std::ssize(deliveries) < most_messages_a_round && (one = try_receive(peer.socket));)
      deliveries.push_back(std::move(*one));
  } catch (const HungUp&) {
    peer.gone = true;
  }
  for (const auto& [message, attached] : deliveries) {
    const auto* const picture = std::get_if<Picture>(&message);
    if (picture == nullptr) throw Error("it sent what only a viewer says");
    take(peer, *picture, attached);
  }
} catch (const std::exception& error) {
  outlets_.complain(fmt::format("A program's picture was refused: {}", message_of(error)));
  peer.gone = true;
}

// One that has no room for this is let go, and starts afresh when it reconnects.
void Receiver::Peer::tell(const Message& message) try {
  gone = gone || !try_send(socket, message);
} catch (const HungUp&) {
  gone = true;
}

void Receiver::take(Peer& peer, const Picture& picture, const Descriptor& buffer) {
  if (picture.on_device && !peer.on_gpu) return;  // It was lent before the second hello, and will come again.
  std::shared_ptr<void> memory;
  try {
    memory = picture.on_device ? copy_on_device(peer, picture, buffer) : copy_on_host(picture, buffer);
  } catch (const Error& error) {
    if (!picture.on_device) throw;
    outlets_.complain(fmt::format("'{}' comes through host memory, as {}", picture.name, error.what()));
    peer.on_gpu = false;
    peer.tell(Hello{});
    return;
  }
  outlets_.take({picture, std::move(memory), peer.names.insert(picture.name).second});
  peer.tell(Release{picture.name});
}

std::shared_ptr<void> Receiver::copy_on_device(Peer& peer, const Picture& picture, const Descriptor& buffer) {
  const auto known = std::ranges::find_if(peer.mapped, [&](const Mapped& mapped) {
    return mapped.buffer == picture.buffer && mapped.capacity == picture.capacity;
  });
  if (known != peer.mapped.end()) {
    peer.mapped.splice(peer.mapped.begin(), peer.mapped, known);
  } else {
    peer.mapped.push_front({picture.buffer, picture.capacity, reader_->import(buffer, picture.capacity)});
    if (peer.mapped.size() > std::min(2 * (peer.names.size() + 1), most_mapped)) peer.mapped.pop_back();
  }
  return reader_->copy(peer.mapped.front().memory, picture.bytes);
}

}  // namespace tt::share
