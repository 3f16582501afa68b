#include "interop/share/sender.hpp"

#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "core/error.hpp"
#include "interop/share/viewer_process.hpp"

namespace tt::share {
namespace {

constexpr std::size_t most_names = 64;
constexpr std::size_t most_warnings = 8;
constexpr int milliseconds_to_reconnect = 100;
constexpr std::chrono::milliseconds between_interrupt_checks{50};

}  // namespace

Sender::~Sender() {
  thread_.request_stop();
  wake_up_.ring();
}

void Sender::send(const std::string& name, const Pixels& pixels, std::optional<int> device, StreamHandle stream) {
  check_name(name);
  check_purpose(pixels.purpose, pixels.layout);
  const std::lock_guard lock(mutex_);
  if (!looked_for_viewer_ && !socket_) look_for_viewer(pixels.purpose.on.empty() ? name : pixels.purpose.on);
  looked_for_viewer_ = looked_for_viewer_ || socket_;
  if (!looked_for_viewer_ || !thread_.joinable()) return;
  if (auto outgrown = rings_.fill(name, pixels, device, stream)) outgrown_.push_back(std::move(outgrown));
  wake_up_.ring();
}

void Sender::flush(std::chrono::steady_clock::time_point until) {
  std::unique_lock lock(mutex_);
  if (rings_.waits()) connect();
  ++flushing_;
  wake_up_.ring();
  progressed_.wait_until(lock, until,
                         [&] { return !(socket_ || expecting_viewer_) || !(rings_.waits() || uncommitted_); });
  --flushing_;
}

double Sender::value_of(const Control& control) {
  const auto [value, changed] = controls_.read(control);
  if (!changed) return value;
  const std::lock_guard lock(mutex_);
  connect();
  wake_up_.ring();
  return value;
}

void Sender::pause(const std::function<bool()>& interrupted) {
  std::unique_lock lock(mutex_);
  connect();
  if (continued_ == pauses_) ++pauses_;
  const std::uint64_t number = pauses_;
  ++paused_threads_;
  wake_up_.ring();
  const auto over = [&] { return continued_ >= number || !(socket_ || expecting_viewer_); };
  for (bool stopped = false; !stopped && !progressed_.wait_for(lock, between_interrupt_checks, over);) {
    lock.unlock();
    stopped = interrupted && interrupted();
    lock.lock();
  }
  if (--paused_threads_ == 0) continued_ = pauses_;
  wake_up_.ring();
}

/// Connects at once if a viewer is listening, and starts the thread, which otherwise goes on looking for one.
void Sender::connect() try {
  if (!thread_.joinable()) folder_ = meeting_folder();
  if (!socket_) reconnect();
  if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
} catch (const Error& error) {
  warn(error.what());
}

// Of programs that start together, only one opens a window.
void Sender::look_for_viewer(const std::string& name) try {
  connect();
  if (!thread_.joinable() || socket_) return;
  if (!has_display())
    throw Error(
        "no viewer is running, and there is no display to start one on. To see pictures in a browser, run 'texeltap "
        "serve', or call texeltap.serve() in Python");
  looked_for_viewer_ = true;
  Descriptor lock = try_lock(folder_ / "starting.lock");
  if (lock) started_ = spawn_apart({viewer_program_.string(), "show:" + name});
  starting_lock_ = std::move(lock);
  expecting_viewer_ = true;
} catch (const Error& error) {
  warn(error.what());
}

void Sender::serve(const std::stop_token& stop) {
  sigset_t all{};  // They are for the caller's own threads.
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  // The request to stop is read after the wake-up is cleared, or one that came between the two would be slept through.
  for (wake_up_.silence(); !stop.stop_requested(); wake_up_.silence()) {
    std::unique_lock lock(mutex_);
    bool busy = false;
    try {
      if (!socket_) reconnect();
      if (socket_) hear();
      busy = viewer_device_ && speak(lock);
    } catch (const HungUp&) {
      hang_up();
    } catch (const std::exception& error) {
      warn(fmt::format("the viewer cannot be used: {}", error.what()));
      hang_up();
    }
    forget_oldest(lock);
    std::array waited{pollfd{wake_up_.get(), POLLIN}, pollfd{socket_.get(), POLLIN}};
    const int idle = socket_ ? -1 : milliseconds_to_reconnect;
    const auto outgrown = std::exchange(outgrown_, {});
    lock.unlock();
    progressed_.notify_all();
    poll(waited.data(), waited.size(), busy || !outgrown.empty() ? 1 : idle);
  }
}

void Sender::reconnect() {
  socket_ = connect_to_viewer(folder_);
  const bool ended = started_ != 0 && waitpid(started_, nullptr, WNOHANG) != 0;
  if (ended) started_ = 0;
  if (ended && expecting_viewer_)
    warn(fmt::format("the viewer did not start; run {} to see why", viewer_program_.string()));
  if (!ended && !socket_) return;
  expecting_viewer_ = false;
  starting_lock_ = Descriptor();
}

void Sender::hear() {
  while (const auto delivery = try_receive(socket_)) {
    const Message& message = delivery->message;
    if (const auto* const hello = std::get_if<Hello>(&message)) {
      const bool again = viewer_device_.has_value();
      viewer_device_ = hello->device;
      for (auto& [key, ring] : rings_.all) {
        if (again ? ring.state == Ring::State::lent : ring.state != Ring::State::empty) ring.state = Ring::State::due;
      }
    } else if (const auto* const release = std::get_if<Release>(&message)) {
      const auto found = rings_.all.find(release->key);
      if (found != rings_.all.end() && found->second.state == Ring::State::lent)
        found->second.state = Ring::State::delivered;
    } else if (const auto* const set = std::get_if<SetControl>(&message)) {
      controls_.set(*set);
    } else if (const auto* const go_on = std::get_if<Continue>(&message);
               go_on != nullptr && go_on->number == pauses_) {
      continued_ = pauses_;
    }
  }
}

/// Returns whether it has to be called again soon.
bool Sender::speak(std::unique_lock<std::mutex>& lock) {
  bool busy = rings_.claim(flushing_ > 0 || paused_threads_ > 0);
  // A new name takes the next pane, so they go in the order in which they were given.
  std::map<std::uint64_t, std::pair<const Key, Ring>*> due;
  for (auto& entry : rings_.all) {
    if (entry.second.state == Ring::State::due) due[entry.second.first_use] = &entry;
  }
  for (const auto& [order, entry] : due) busy = lend(entry->first, entry->second, lock) || busy;
  const auto holds_step = [](const auto& entry) {
    return entry.second.state == Ring::State::due && entry.second.claimed.has_step();
  };
  if (uncommitted_ && std::ranges::none_of(rings_.all, holds_step)) uncommitted_ = !try_send(socket_, Commit{});

  const std::uint64_t pause = continued_ < pauses_ ? pauses_ : 0;
  if (told_pause_ != pause && try_send(socket_, Pause{pause})) told_pause_ = pause;
  return !controls_.announce(socket_) || busy || uncommitted_ || told_pause_ != pause;
}

/// Returns whether it has to be tried again soon.
bool Sender::lend(const Key& key, Ring& ring, std::unique_lock<std::mutex>& lock) {
  const DeviceId viewer = viewer_device_.value_or(DeviceId{});
  std::optional<std::pair<PictureMessage, int>> loan;
  std::string failure;
  lock.unlock();
  try {
    if (ring.claimed.filled()) loan = ring.claimed.lend(key.name, viewer);
  } catch (const std::exception& error) {
    failure = error.what();
  }
  lock.lock();
  if (!failure.empty()) {
    warn(fmt::format("'{}' was not shown: {}", key.name, failure));
    ring.state = Ring::State::empty;
  } else if (loan && try_send(socket_, loan->first, loan->second)) {
    ring.state = Ring::State::lent;
    uncommitted_ = uncommitted_ || ring.claimed.has_step();
  }
  return ring.state != Ring::State::lent;
}

void Sender::forget_oldest(std::unique_lock<std::mutex>& lock) {
  auto& rings = rings_.all;
  while (rings.size() > most_names) {
    auto oldest =
        rings.extract(std::ranges::min_element(rings, {}, [](const auto& entry) { return entry.second.last_use; }));
    if (oldest.mapped().waits())
      warn(fmt::format("pictures were dropped, as only {} names can wait for the viewer; flush() lets them arrive",
                       most_names));
    lock.unlock();
    oldest = {};
    lock.lock();
  }
}

void Sender::hang_up() {
  socket_ = Descriptor();
  viewer_device_.reset();
  controls_.forget_viewer();
  told_pause_ = 0;
}

void Sender::warn(const std::string& text) {
  if (warned_.size() < most_warnings && warned_.insert(text).second)
    std::fprintf(stderr, "warning: texeltap::show: %s\n", text.c_str());
}

}  // namespace tt::share
