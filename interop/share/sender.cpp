#include "interop/share/sender.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "core/error.hpp"
#include "core/subprocess.hpp"

namespace tt::share {
namespace {

constexpr std::size_t most_names = 64;
constexpr int milliseconds_to_reconnect = 100;

bool has_display() {
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY"}, [](const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr && value[0] != 0;
  });
}

/// It outlives its caller, and holds none of the caller's files open.
pid_t spawn_apart(std::vector<std::string> words) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  const sigset_t none{};
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number <= STDERR_FILENO; ++number)
    posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0].c_str(), &actions, &attributes, pointers_to(words).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw Error("cannot start {}: {}", words[0], std::strerror(error));
  return child;
}

}  // namespace

Sender::~Sender() {
  thread_.request_stop();
  bell_.ring();
}

void Sender::send(const std::string& name, const Pixels& pixels, std::optional<int> device, StreamHandle stream) {
  check_picture_name(name);
  extent_of(pixels.layout);
  const std::lock_guard lock(mutex_);
  if (!thread_.joinable()) look_for_viewer(name);
  if (!thread_.joinable()) return;
  Ring& ring = rings_[name];
  if (auto outgrown = ring.open.fill(pixels, device, stream)) outgrown_.push_back(std::move(outgrown));
  ring.last_use = ++uses_;
  if (!std::exchange(ring.fresh, true)) bell_.ring();
}

void Sender::flush(std::chrono::steady_clock::time_point until) {
  const auto waits = [](const auto& entry) { return entry.second.waits(); };
  std::unique_lock lock(mutex_);
  progressed_.wait_until(lock, until,
                         [&] { return !(socket_ || expecting_viewer_) || std::ranges::none_of(rings_, waits); });
}

void Sender::look_for_viewer(const std::string& name) try {
  if (folder_.empty()) folder_ = meeting_folder();
  socket_ = connect_to_viewer(folder_);
  if (!socket_ && !has_display()) throw Error("no viewer is running, and there is no display to start one on");
  if (!socket_ && std::exchange(tried_starting_, true)) return;
  if (!socket_) start_viewer(name);
  thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
} catch (const Error& error) {
  warn(error.what());
}

// Of programs that start together, only one opens a window.
void Sender::start_viewer(const std::string& name) {
  Descriptor lock = try_lock(folder_ / "starting.lock");
  if (lock) started_ = spawn_apart({viewer_program_.string(), "show:" + name});
  starting_lock_ = std::move(lock);
  expecting_viewer_ = true;
}

void Sender::serve(const std::stop_token& stop) {
  sigset_t all{};  // They are for the caller's own threads.
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  while (!stop.stop_requested()) {
    bell_.silence();
    std::unique_lock lock(mutex_);
    bool copying = false;
    try {
      if (!socket_) reconnect();
      if (socket_) hear();
      for (auto& [name, ring] : rings_) copying = (viewer_device_ && lend(name, ring, lock)) || copying;
    } catch (const HungUp&) {
      hang_up();
    } catch (const std::exception& error) {
      warn(fmt::format("the viewer cannot be used: {}", error.what()));
      hang_up();
    }
    forget_oldest(lock);
    std::array waited{pollfd{bell_.get(), POLLIN}, pollfd{socket_.get(), POLLIN}};
    const int idle = socket_ ? -1 : milliseconds_to_reconnect;
    const auto outgrown = std::exchange(outgrown_, {});
    lock.unlock();
    progressed_.notify_all();
    poll(waited.data(), waited.size(), copying || !outgrown.empty() ? 1 : idle);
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
    if (const auto* const hello = std::get_if<Hello>(&delivery->message)) {
      const bool again = viewer_device_.has_value();
      viewer_device_ = hello->device;
      for (auto& [name, ring] : rings_) {
        if (again ? ring.state == Ring::State::lent : ring.state != Ring::State::empty) ring.state = Ring::State::due;
      }
    } else if (const auto* const release = std::get_if<Release>(&delivery->message)) {
      const auto found = rings_.find(release->name);
      if (found != rings_.end() && found->second.state == Ring::State::lent)
        found->second.state = Ring::State::delivered;
    }
  }
}

/// Returns whether it has to be tried again soon.
bool Sender::lend(const std::string& name, Ring& ring, std::unique_lock<std::mutex>& lock) {
  if (ring.fresh && (ring.state == Ring::State::empty || ring.state == Ring::State::delivered)) {
    std::swap(ring.open, ring.claimed);
    ring.fresh = false;
    ring.state = Ring::State::due;
  }
  if (ring.state != Ring::State::due) return false;
  const DeviceId viewer = viewer_device_.value_or(DeviceId{});
  std::optional<std::pair<Picture, int>> loan;
  std::string trouble;
  lock.unlock();
  try {
    if (ring.claimed.filled()) loan = ring.claimed.lend(name, viewer);
  } catch (const std::exception& error) {
    trouble = error.what();
  }
  lock.lock();
  if (!trouble.empty()) {
    warn(fmt::format("'{}' was not shown: {}", name, trouble));
    ring.state = Ring::State::empty;
  } else if (loan && try_send(socket_, loan->first, loan->second)) {
    ring.state = Ring::State::lent;
  }
  return ring.state != Ring::State::lent;
}

void Sender::forget_oldest(std::unique_lock<std::mutex>& lock) {
  while (rings_.size() > most_names) {
    auto oldest =
        rings_.extract(std::ranges::min_element(rings_, {}, [](const auto& entry) { return entry.second.last_use; }));
    if (oldest.mapped().waits())
      warn(fmt::format("'{}' was dropped, as only {} names can wait for the viewer; flush() lets them arrive",
                       oldest.key(), most_names));
    lock.unlock();
    oldest = {};
    lock.lock();
  }
}

void Sender::hang_up() {
  socket_ = Descriptor();
  viewer_device_.reset();
}

void Sender::warn(const std::string& text) {
  if (!std::exchange(warned_, true)) std::fprintf(stderr, "texeltap::show: %s\n", text.c_str());
}

}  // namespace tt::share
