#include "interop/share/receiver.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "core/error.hpp"

namespace tt::share {
namespace {

/// Taking pictures faster than a screen shows them would only take the GPU from their sender.
constexpr std::chrono::milliseconds between_rounds{6};
constexpr int milliseconds_to_take_over = 500;
constexpr int most_messages_a_round = 64;
constexpr std::size_t most_mapped = 128;
constexpr std::size_t most_uncommitted = 256;

/// The buffer is read, not mapped, so nothing that its sender does to it can raise a signal here.
std::shared_ptr<void> copy_on_host(const PictureMessage& picture, const Descriptor& buffer) {
  if (picture.bytes == 0) return nullptr;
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
      device_(on_gpu ? id_of_device(current_device()) : DeviceId{}) {
  try {
    folder_ = meeting_folder();
    try_to_listen();
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  } catch (const std::exception& error) {
    give_up(error);
  }
}

Receiver::~Receiver() {
  thread_.request_stop();
  wake_up_.ring();
}

std::vector<Program> Receiver::programs() const {
  const std::lock_guard lock(mutex_);
  std::vector<Program> all(programs_.size());
  std::ranges::transform(programs_, all.begin(), [](const auto& entry) { return entry.second; });
  return all;
}

void Receiver::set_control(std::uint64_t program, const SetControl& set) {
  const std::lock_guard lock(mutex_);
  if (!programs_.contains(program)) return;
  for (Program::Setting& setting : programs_[program].settings) {
    if (setting.control.name == set.name) setting.chosen = unsent_[program].values[set.name] = set.value;
  }
  wake_up_.ring();
}

void Receiver::let_continue(std::uint64_t program) {
  const std::lock_guard lock(mutex_);
  if (programs_.contains(program) && programs_[program].pause != 0)
    unsent_[program].pause = std::exchange(programs_[program].pause, 0);
  wake_up_.ring();
}

void Receiver::try_to_listen() {
  if (!lock_) lock_ = try_lock(folder_ / "viewer.lock");
  if (lock_ && !listener_) listener_ = listen_in(folder_);
}

void Receiver::give_up(const std::exception& error) const {
  outlets_.warn(fmt::format("No program can show pictures here: {}", message_of(error)));
}

void Receiver::serve(const std::stop_token& stop) try {
  while (!stop.stop_requested()) {
    try_to_listen();
    std::vector waited{pollfd{wake_up_.get(), POLLIN}, pollfd{listener_.get(), POLLIN}};
    for (Peer& peer : peers_)
      waited.push_back({peer.socket.get(), static_cast<short>(answer(peer) ? POLLIN : POLLIN | POLLOUT)});
    if (poll(waited.data(), waited.size(), lock_ ? -1 : milliseconds_to_take_over) <= 0 || !listener_) continue;
    wake_up_.silence();
    while (Descriptor socket = accept_sender(listener_)) admit(std::move(socket));
    for (Peer& peer : peers_) {
      hear(peer);
      if (peer.gone) dismiss(peer);
    }
    peers_.remove_if([](const Peer& peer) { return peer.gone; });
    std::this_thread::sleep_for(between_rounds);
  }
} catch (const std::exception& error) {
  give_up(error);
}

void Receiver::admit(Descriptor socket) {
  const pid_t process = process_of(socket);
  std::string command = "process";
  std::getline(std::ifstream(fmt::format("/proc/{}/comm", process)), command);
  Peer& peer = peers_.emplace_back(Peer{std::move(socket), reader_ != nullptr, ++connections_});
  peer.tell(Hello{device_});
  const std::lock_guard lock(mutex_);
  programs_[peer.id] = {peer.id, fmt::format("{} {}", command, process)};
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
    const auto* const picture = std::get_if<PictureMessage>(&message);
    picture != nullptr ? take(peer, *picture, attached) : note(peer, message);
  }
} catch (const std::exception& error) {
  outlets_.warn(fmt::format("A program's picture was refused: {}", message_of(error)));
  peer.gone = true;
}

void Receiver::note(Peer& peer, const Message& message) {
  if (std::holds_alternative<Commit>(message)) {
    commit(peer);
    return;
  }
  std::unique_lock lock(mutex_);
  Program& program = programs_.at(peer.id);
  if (const auto* const control = std::get_if<Control>(&message)) {
    auto& settings = program.settings;
    const auto known =
        std::ranges::find_if(settings, [&](const auto& one) { return one.control.name == control->name; });
    if (known == settings.end() && settings.size() == max_controls)
      throw Error("it has over {} controls", max_controls);
    (known != settings.end() ? *known : settings.emplace_back()).control = *control;
  } else if (const auto* const pause = std::get_if<Pause>(&message)) {
    program.pause = pause->number;
  } else {
    throw Error("it sent what only a viewer says");
  }
  lock.unlock();
  outlets_.programs_changed();
}

/// Returns whether the program had room for all. One that is stopped in a debugger gets the newest values later.
bool Receiver::answer(Peer& peer) try {
  const std::lock_guard lock(mutex_);
  auto& [values, pause] = unsent_[peer.id];
  for (auto value = values.begin(); value != values.end(); value = values.erase(value)) {
    if (!try_send(peer.socket, SetControl{value->first, value->second})) return false;
  }
  if (pause != 0 && !try_send(peer.socket, Continue{pause})) return false;
  pause = 0;
  return true;
} catch (const HungUp&) {
  return true;  // `hear` finds that out too, once it has read the last messages.
}

void Receiver::dismiss(Peer& peer) {
  commit(peer);
  std::unique_lock lock(mutex_);
  programs_.erase(peer.id);
  unsent_.erase(peer.id);
  lock.unlock();
  outlets_.programs_changed();
}

// One that has no room for this is let go, and starts afresh when it reconnects.
void Receiver::Peer::tell(const Message& message) try {
  gone = gone || !try_send(socket, message);
} catch (const HungUp&) {
  gone = true;
}

void Receiver::take(Peer& peer, PictureMessage picture, const Descriptor& buffer) {
  if (picture.on_device && !peer.on_gpu) return;  // It was lent before the second hello, and will come again.
  std::shared_ptr<void> memory;
  try {
    memory = picture.on_device ? copy_on_device(peer, picture, buffer) : copy_on_host(picture, buffer);
  } catch (const Error& error) {
    if (!picture.on_device) throw;
    outlets_.warn(fmt::format("'{}' comes through host memory, as {}", picture.name, error.what()));
    peer.on_gpu = false;
    peer.tell(Hello{});
    return;
  }
  const Key key = picture.key();
  std::string& shown_as = key.on.empty() ? picture.name : picture.purpose.on;
  shown_as = name_for(peer, shown_as);
  const bool has_step = picture.purpose.step.has_value();
  Arrival arrival{std::move(picture), std::move(memory), peer.keys.insert(key).second, peer.id};
  has_step ? peer.uncommitted.push_back(std::move(arrival)) : outlets_.take({std::move(arrival)});
  if (peer.uncommitted.size() > most_uncommitted) commit(peer);
  peer.tell(Release{key});
}

void Receiver::commit(Peer& peer) const {
  if (!peer.uncommitted.empty()) outlets_.take(std::exchange(peer.uncommitted, {}));
}

const std::string& Receiver::name_for(Peer& peer, const std::string& own) {
  if (const auto known = peer.names.find(own); known != peer.names.end()) return known->second;
  const bool taken = std::ranges::any_of(peers_, [&](const Peer& other) {
    const auto found = other.names.find(own);
    return !other.gone && found != other.names.end() && found->second == own;
  });
  return peer.names[own] = taken ? fmt::format("{} ({})", own, process_of(peer.socket)) : own;
}

std::shared_ptr<void> Receiver::copy_on_device(Peer& peer, const PictureMessage& picture, const Descriptor& buffer) {
  const auto known = std::ranges::find_if(peer.mapped, [&](const Mapped& mapped) {
    return mapped.buffer == picture.buffer && mapped.capacity == picture.capacity;
  });
  if (known != peer.mapped.end()) {
    peer.mapped.splice(peer.mapped.begin(), peer.mapped, known);
  } else {
    peer.mapped.push_front({picture.buffer, picture.capacity, reader_->import(buffer, picture.capacity)});
    if (peer.mapped.size() > std::min(2 * (peer.keys.size() + 1), most_mapped)) peer.mapped.pop_back();
  }
  return reader_->copy(peer.mapped.front().memory, picture.bytes);
}

}  // namespace tt::share
